"""The tabs of the larger pages. Each draws its controls and picture, and returns its folds."""
