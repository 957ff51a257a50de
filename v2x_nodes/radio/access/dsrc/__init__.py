"""IEEE 802.11p, which runs by events in microseconds and not by slots."""
