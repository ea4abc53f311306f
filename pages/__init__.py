"""One file a page: its title, its views in order, and its experiments."""
