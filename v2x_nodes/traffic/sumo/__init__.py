"""SUMO, and the bodies that follow its vehicles."""
