"""The bandits that pick block sizes: ours and the paper's."""
