"""The road: SUMO, who drives where, and how drivers misbehave."""
