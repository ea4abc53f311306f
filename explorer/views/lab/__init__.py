"""Training a transformer yourself."""
