"""Interference, emissions and decoding."""
