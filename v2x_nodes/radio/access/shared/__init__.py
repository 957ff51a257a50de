"""The two papers' pool, which V2V links share with V2I uplinks."""
