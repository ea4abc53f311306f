"""Figures of what someone already has in Python: attention weights, vectors, and their own code."""
