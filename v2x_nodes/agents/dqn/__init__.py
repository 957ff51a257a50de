"""The deep Q-networks that allocate resources: ours and the paper's."""
