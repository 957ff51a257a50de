"""Allocators, which pick sub-channel and power, and policies that pick the block size."""
