"""The host that runs in the browser's own Python. It turns the visitor's events into HTML."""
