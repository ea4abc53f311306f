"""The one exception that callers are expected to catch."""


class InputError(ValueError):
    """A refusal of someone's input. The message says what to do instead."""
