"""Guided lessons: their file format, the lessons on offer, and their computed answers."""
