"""The run folder, its plots and its report."""
