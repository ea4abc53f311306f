"""Python's half of each browser figure. The other half is in `static/figures/`."""
