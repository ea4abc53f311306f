"""Names for the stages of the stream: the input, and then what leaves each layer."""


def stage_label(stage: int) -> str:
    """For an axis or a title."""
    return f"after layer {stage - 1}" if stage else "the input"


def stage_place(stage: int) -> str:
    """For a sentence, after "at"."""
    return f"the end of layer {stage - 1}" if stage else "the input"
