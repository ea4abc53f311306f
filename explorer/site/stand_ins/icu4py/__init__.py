"""Stands in for the `icu4py` package in a browser, with only its `breakers`."""
