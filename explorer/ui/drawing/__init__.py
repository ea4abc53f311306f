"""Drawing a page: its heading, its controls, its figure and its folds."""
