"""What every package uses: arrays, draws, kernels, threads, errors and files."""
