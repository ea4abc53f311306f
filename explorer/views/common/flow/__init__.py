"""The picture of one layer's self-attention, which /self-attention and /transformer both draw."""
