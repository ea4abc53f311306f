"""Word vectors: training, storing, comparing and scoring them."""
