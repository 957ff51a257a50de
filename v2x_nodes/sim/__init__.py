"""The loop that joins traffic, vehicles, agents and channel, and its measures."""
