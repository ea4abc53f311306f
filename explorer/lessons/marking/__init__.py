"""Marking homework: reading what was handed in, working out the marks, and writing them out."""
