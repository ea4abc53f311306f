"""Transformers in torch. They read upward: multi_head, block, transformer, decoder."""
