"""Experiments on models and texts: plain arguments in, a frozen dataclass out."""
