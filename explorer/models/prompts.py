"""Where a prompt ends, to a model."""


def without_last_space(prompt: str) -> str:
    """To a model a space begins the next word, so a prompt has to end before it.

    Left in, it is a token that the model has hardly ever seen before a word, and its guesses are
    nonsense. Of a line's indentation, only the last space is the next word's.

    >>> without_last_space("Once upon a  "), without_last_space("if x:\\n    ")
    ('Once upon a', 'if x:\\n   ')
    """
    bare = prompt.rstrip(" ")
    return prompt.removesuffix(" ") if bare.endswith("\n") else bare
