"""On board: the context of the driver, and what a vehicle sends and receives."""
