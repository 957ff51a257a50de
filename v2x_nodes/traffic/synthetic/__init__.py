"""3GPP's vehicle drops, which move without SUMO and have no drivers."""
