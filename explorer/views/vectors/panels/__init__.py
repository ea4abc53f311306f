"""The panels that only this page draws, each beside its JavaScript."""
