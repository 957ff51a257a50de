"""The access technologies. Nothing outside this package asks which one is in use."""
