"""The views of the page "Two texts"."""
