"""What every model offers, whoever trained it. Pages know models only through this.

A model takes and returns NumPy arrays, whichever library runs it. Its *abilities* are the methods
that not every model has. One that lacks an ability refuses, and says which model to choose.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal, get_args

import numpy as np

from explorer.arrays import top_k
from explorer.attention.masks import Mask
from explorer.attention.trace import Prediction, Trace
from explorer.errors import InputError
from explorer.models.changes import UNCHANGED, Changes
from explorer.models.parts import LayerParts, Readout
from explorer.models.transformer import TransformerPass
from explorer.models.wiretap import Wiretap
from explorer.operations import log_softmax
from explorer.shapes import Float
from explorer.text.token_marks import as_one_text

# A decoder continues a text, an encoder fills blanks in one, and a translator rewrites one.
Family = Literal["decoder", "encoder", "translator"]
# An open model may have no head that makes predictions. It may also give none of its internals
# (queries, keys, values, the residual stream, changes to a pass), but only its attention weights.
Ability = Literal["predictions", "internals"]
NO_TEMPLATE = (
    "This model has no chat template, so it was not made to chat. Choose one that was, such as "
    "HuggingFaceTB/SmolLM2-135M-Instruct."
)
BLANK = r" ?(?:_{2,}|\[MASK\]|<mask>)"  # How a blank may be typed.
LONGEST_CHARACTER = 4  # In bytes, and so in tokens.
ONLY_BUNDLED = "Only the bundled transformers can be opened so far. Choose one such as tiny-gpt."

Vectors = Float[np.ndarray, "... d_model"]
Logits = Float[np.ndarray, "... vocab"]


class Model(ABC):
    family: Family
    window: int  # How many tokens of text fit beside the special ones.
    specials: set[str]  # Their labels.
    blank_id: int | None = None  # The token that stands for a word to be filled in.
    lacks: Mapping[Ability, str] = MappingProxyType({})  # What it cannot give, and why.
    takes_any_text = False  # The bundled translators know only whole, tidy sentences.
    task = ""  # What `translate` tells T5 before a text. A trace never adds it.

    def task_for(self, text: str) -> str:
        """`task`, unless the text already begins with one."""
        return self.task

    def can(self, ability: Ability) -> bool:
        if ability not in (known := get_args(Ability)):
            raise InputError(f"Ask about {' or '.join(map(repr, known))}, not {ability!r}.")
        return ability not in self.lacks

    def require(self, ability: Ability) -> None:
        """Refuse, with the reason, if the model cannot give this."""
        if not self.can(ability):
            raise InputError(self.lacks[ability])

    @abstractmethod
    def encode(self, text: str) -> list[int]:
        """The text's own tokens. In an encoder, ___ is a blank to fill."""

    def encode_answer(self, word: str) -> list[int]:
        """The tokens with which the model would write `word`."""
        return self.encode(word)

    @abstractmethod
    def frame(self, ids: Sequence[int], second: Sequence[int] = ()) -> list[int]:
        """Add the special tokens that the model expects. An encoder takes a `second` text."""

    @abstractmethod
    def trace_ids(self, ids: Sequence[int], *, changes: Changes = UNCHANGED) -> Trace:
        """Run exactly these tokens."""

    @abstractmethod
    def logits(self, stream: Vectors) -> Logits:
        """Score every token, from vectors of the residual stream."""

    @abstractmethod
    def labels(self, ids: Sequence[int]) -> list[str]:
        """Tokens of the output vocabulary, readably."""

    def label(self, token: int, after: Sequence[int] = ()) -> str:
        return self.labels([*after[-(LONGEST_CHARACTER - 1) :], token])[-1]

    def before_guess(self, trace: Trace, position: int) -> list[int]:
        """The tokens that a guess at `position` goes on from. They may have begun a character."""
        return [] if self.family == "encoder" else trace.token_ids[: position + 1 or None]

    def room_beside(self, second: Sequence[int]) -> int:
        """How many tokens of a text fit beside a `second` one, and what separates the two."""
        return self.window - (len(self.frame([], second)) - len(self.frame([])))

    def trace(
        self, text: str | Sequence[str], *, start: int | None = None, second: str = ""
    ) -> Trace:
        """Read `text`, or a list of its words, once and keep what every head did.

        A text longer than the context is refused unless `start` says at which token to open
        the window. An encoder can read a `second` text beside the first.
        """
        ids = self.encode(as_one_text(text))
        other = self.encode(as_one_text(second))
        if not ids:
            raise InputError("There is nothing to read. Type a few words.")
        if other and self.family != "encoder":
            raise InputError("Only an encoder reads a pair of texts. Join them into one.")
        room = self.room_beside(other)
        if room < 1 or (start is None and len(ids) > room):
            raise InputError(
                f"The text has {len(ids) + len(other):,} tokens and the model reads {self.window} "
                "at a time. Shorten it, or choose the window's first token with start=."
            )
        first = start or 0
        if not 0 <= first < len(ids):
            raise InputError(f"Choose a start from 0 to {len(ids) - 1}, not {start}.")
        return self.trace_ids(self.frame(ids[first : first + room], other))

    def log_probabilities(
        self, trace: Trace, position: int | slice, stage: int | slice = -1
    ) -> Logits:
        """What the model would say at `position` if it stopped at `stage` of the stream."""
        return log_softmax(self.logits(trace.residual[stage, position]))

    def guesses(
        self, log_p: Float[np.ndarray, " vocab"], k: int = 5, *, after: Sequence[int] = ()
    ) -> list[tuple[str, float]]:
        """A guess that completes a character which the tokens `after` began is labelled by it."""
        ids = top_k(log_p, k).tolist()
        labels = [self.label(token, after) for token in ids]
        return list(zip(labels, np.exp(log_p[ids]).tolist(), strict=True))

    def predict(self, trace: Trace, k: int = 5) -> list[Prediction]:
        """The k likeliest tokens at every position, all from the one pass.

        An encoder guesses the token at the position. The others guess the next, and have a loss.
        """
        tokens, predictions = trace.tokens, []
        for position, log_p in enumerate(self.log_probabilities(trace, slice(None))):
            guesses = self.guesses(log_p, k, after=self.before_guess(trace, position))
            if self.family == "encoder" or position + 1 == len(tokens):
                predictions.append(Prediction(guesses, None, None))
            else:
                loss = -log_p[trace.token_ids[position + 1]].item()
                predictions.append(Prediction(guesses, tokens[position + 1], loss))
        return predictions

    # Abilities.

    @property
    def example(self) -> str:
        """For a visitor's model, a sentence in the language that it was trained on."""
        return ""

    @property
    def passage(self) -> str:
        """The same, long enough to fill its context."""
        return ""

    def trace_under(self, ids: Sequence[int], mask: Mask) -> Trace:
        """Run exactly these tokens, with this mask in every layer in place of its own."""
        raise InputError("This model cannot be run under another mask. Choose a bundled decoder.")

    def word_vectors(self, ids: Sequence[int]) -> Float[np.ndarray, "position d_model"]:
        """The tokens' vectors, before any position is added."""
        raise InputError("This model keeps no plain table of word vectors. Choose tiny-gpt.")

    def run_layers(
        self, ids: Sequence[int], *, changes: Changes = UNCHANGED, fused: bool = False
    ) -> TransformerPass:
        """Every vector on the way through the layers. A translator's are of what it writes."""
        raise InputError(ONLY_BUNDLED)

    def layer_parts(self, layer: int) -> LayerParts:
        """What one layer has learned."""
        raise InputError(ONLY_BUNDLED)

    def readout(self) -> Readout:
        """The parts that `logits` goes through."""
        raise InputError(ONLY_BUNDLED)

    def wiretap(self) -> Wiretap:
        """A way to listen to each head and MLP, and to run the model again from any layer."""
        raise InputError(
            "This model is not a plain transformer, so its prediction cannot be taken apart by "
            "layer and head. Choose one such as tiny-gpt or tiny-bert."
        )

    def learned_positions(self) -> Float[np.ndarray, "position d_model"] | None:
        """The table with a trained vector for each position, if the model has one."""
        return None

    def generate(
        self,
        prompt: str,
        max_tokens: int = 40,
        seed: int = 0,
        *,
        temperature: float = 0.7,
        top_k: int = 40,
        top_p: float = 1.0,
    ) -> str:
        """The continuation of `prompt`. It stops early where the model ends the document."""
        self.require("predictions")
        raise InputError("This model does not continue text. Choose a decoder, such as tiny-gpt.")

    def chat(
        self,
        message: str | Sequence[str],
        max_tokens: int = 200,
        seed: int = 0,
        *,
        system: str | None = None,
        temperature: float = 0.7,
        top_k: int = 40,
        top_p: float = 1.0,
    ) -> str:
        """The reply to a message, or to the turns so far: the user's, the model's, the user's...

        Without a `system` prompt, the model's chat template may put in one of its own.
        """
        self.require("predictions")
        raise InputError(NO_TEMPLATE)

    def translate(self, text: str) -> str:
        """English in, French out. An open translator has its own languages."""
        self.require("predictions")
        raise InputError("This model does not translate. Choose translator or bahdanau.")
