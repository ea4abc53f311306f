"""The one exception that callers are expected to catch."""

NEEDS_THE_APP = "A browser cannot do this. It needs the full app: install Attention Explorer."


class InputError(ValueError):
    """A refusal of someone's input. The message says what to do instead."""
