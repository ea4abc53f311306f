"""One lesson a file: read the controls, call the library, draw."""
