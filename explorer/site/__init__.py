"""The whole app as a static site, whose views run in the browser."""
