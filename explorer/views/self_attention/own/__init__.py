"""Attention on the visitor's own numbers. `view.py` puts the parts together."""
