"""The services above the radio, which make and read the contents of packets."""
