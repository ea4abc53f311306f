"""One training loop, and one recipe for each bundled model."""
