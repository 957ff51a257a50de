"""Mobility traces: recorded traffic, which is streamed from a file and has no drivers."""
