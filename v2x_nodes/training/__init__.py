"""The reinforcement-learning environment and the trainer."""
