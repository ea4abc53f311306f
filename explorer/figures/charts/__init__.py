"""Data in, Altair chart out."""
