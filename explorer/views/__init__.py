"""One folder a page, and one module a view. A view is handed its page and returns a figure."""
