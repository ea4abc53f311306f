"""The arithmetic of attention: positions, masks, the weighted sum, and records of it."""
