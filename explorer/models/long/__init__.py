"""Decoders that read long texts a block at a time. Each variant changes one part."""
