"""The sidelink of NR mode 2 and LTE mode 4, whose MAC binds every policy."""
