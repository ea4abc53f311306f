"""A GRU translator with additive attention (Bahdanau et al. 2015), and the same one without.

Departures: the readout is a normalised linear layer, not maxout; the output shares the target's
token table; and the first state is made from both directions of the encoder.
"""

from dataclasses import dataclass

import numpy as np

from explorer.models.gru import State, gru_blueprint, gru_states, gru_step
from explorer.models.transformer import Ids, embed
from explorer.models.weights import (
    Start,
    Weights,
    linear_blueprint,
    norm_blueprint,
    table_blueprint,
)
from explorer.operations import Array, layer_norm, library_of, linear, softmax
from explorer.shapes import Float, Int


@dataclass(frozen=True)
class BahdanauConfig:
    vocab: int
    source_vocab: int
    attends: bool = True
    context: int = 96
    d_model: int = 128  # Of a token, and of each direction of the encoder.
    d_state: int = 256


@dataclass(frozen=True)
class Annotated:
    """What the encoder made of the source."""

    annotations: Float[Array, "*batch key d_annotation"]  # A word, as read from both sides.
    keys: Float[Array, "*batch key d_model"] | None  # None without attention.
    summary: Float[Array, "*batch d_annotation"]
    first_state: State


@dataclass(frozen=True)
class Alignment:
    query: Float[Array, "*batch d_model"]
    scores: Float[Array, "*batch key"]
    weights: Float[Array, "*batch key"]
    context: Float[Array, "*batch d_annotation"]


@dataclass(frozen=True)
class WritingStep:
    state: State
    alignment: Alignment | None
    output: Float[Array, "*batch d_model"]


def read_source(weights: Weights, config: BahdanauConfig, source: Ids) -> Annotated:
    """One GRU reads the words forward and another backward. A batch's sources have one length."""
    vectors = embed(weights.source_table, source)
    xp = library_of(vectors)
    words = list(xp.moveaxis(vectors, -2, 0))
    forward = gru_states(weights.forward_gru, words)
    backward = gru_states(weights.backward_gru, reversed(words))[::-1]
    annotations = xp.concat([xp.stack(forward, axis=-2), xp.stack(backward, axis=-2)], axis=-1)
    keys = linear(weights.attention.to_keys, annotations) if config.attends else None

    # Without attention, this one vector is all that the decoder ever learns of the source.
    summary = xp.concat([forward[-1], backward[0]], axis=-1)
    first_state = xp.tanh(linear(weights.to_first_state, summary))
    return Annotated(annotations, keys, summary, first_state)


def additive_attention(weights: Weights, state: State, source: Annotated) -> Alignment:
    """e = vᵀ tanh(W s + U h). The query is the previous state, and nothing is scaled."""
    xp = library_of(state)
    query = linear(weights.to_query, state)
    scores = xp.tanh(query[..., None, :] + source.keys) @ weights.v
    attention = softmax(scores)
    context = xp.sum(attention[..., None] * source.annotations, axis=-2)
    return Alignment(query, scores, attention, context)


def write_step(
    weights: Weights, source: Annotated, previous: Int[np.ndarray, "*batch"], state: State
) -> WritingStep:
    """From the token that was written last: look at the source, and move to the next state."""
    xp = library_of(state)
    word = embed(weights.target_table, previous)
    attends = source.keys is not None
    alignment = additive_attention(weights.attention, state, source) if attends else None
    context = alignment.context if alignment else source.summary
    state = gru_step(weights.writing_gru, xp.concat([word, context], axis=-1), state)
    output = linear(weights.readout, xp.concat([state, word, context], axis=-1))
    return WritingStep(state, alignment, output)


def follow_target(weights: Weights, source: Annotated, target: Ids) -> list[WritingStep]:
    """A step for each token of a translation that is already known."""
    state = source.first_state
    steps = []
    for position in range(target.shape[-1]):
        steps.append(write_step(weights, source, target[..., position], state))
        state = steps[-1].state
    return steps


def score_targets(weights: Weights, x: Float[Array, "... d_model"]) -> Float[Array, "... vocab"]:
    return linear(weights.target_table, layer_norm(weights.final_norm, x))


def bahdanau_blueprint(config: BahdanauConfig) -> Weights:
    d_model, d_state, d_annotation = config.d_model, config.d_state, 2 * config.d_model
    blueprint = Weights(
        source_table=table_blueprint(config.source_vocab, d_model, spread=0.02),
        target_table=table_blueprint(config.vocab, d_model, spread=0.02),
        forward_gru=gru_blueprint(d_model, d_model),
        backward_gru=gru_blueprint(d_model, d_model),
        to_first_state=linear_blueprint(d_annotation, d_state),
        writing_gru=gru_blueprint(d_model + d_annotation, d_state),
        readout=linear_blueprint(d_state + d_model + d_annotation, d_model),
        final_norm=norm_blueprint(d_model),
    )
    if config.attends:
        blueprint.attention = Weights(
            to_query=linear_blueprint(d_state, d_model, bias=False),  # W
            to_keys=linear_blueprint(d_annotation, d_model),  # U
            v=Start((d_model,), spread=d_model**-0.5),
        )
    return blueprint
