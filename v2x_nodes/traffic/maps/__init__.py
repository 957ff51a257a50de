"""Streets, buildings and their place on the Earth, and the files that hold them."""
