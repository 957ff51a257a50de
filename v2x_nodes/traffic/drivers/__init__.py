"""How drivers misbehave, what they see, and how they react."""
