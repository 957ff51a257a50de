"""The slot engine: propagation, interference, link models, HARQ and sensing."""
