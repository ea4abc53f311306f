"""`explorer.explain`: which of a text's words, and which of a model's parts, made a prediction."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.direct_shares import DirectShares, direct_shares
from explorer.analysis.question import ask
from explorer.analysis.word_effects import leave_each_out
from explorer.models.interface import Model
from explorer.shapes import Float
from explorer.steps import finish


@dataclass(frozen=True)
class Explanation(DirectShares):
    words: list[str]
    effects: Float[np.ndarray, " word"]  # How far the difference falls without each word.


def explain(model: Model, text: str, target: str, against: str | None = None) -> Explanation:
    """Why the model scores `target` above `against`, or else above the average token.

    Each is one token, with the space before it. A decoder is asked for the token after the text,
    an encoder for its first blank (___), and a translator for the first token that it writes.

    >>> import explorer
    >>> model = explorer.load_model("tiny-gpt")
    >>> why = explain(model, "Tom saw little Lily. He waved to little", " Lily", against=" Sue")
    >>> why.heads.shape, why.words[why.effects.argmax()]
    ((4, 4), 'Lily.')
    >>> abs(why.total - why.difference) < 1e-4
    True
    """
    question = ask(model, text, target, against)
    shares = direct_shares(model, question)
    left_out = finish(leave_each_out(model, question))
    words = [word.text for word in left_out.words]
    return Explanation(**vars(shares), words=words, effects=left_out.effects)
