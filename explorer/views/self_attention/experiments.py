"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "Make it plural",
        "With “girls” for “girl”, head 0 still finds the subject. It fetches another value, and "
        "the guess turns from “was” to “were”.",
        {"toy": "yesterday the girls with dogs", "step": "9"},
    ),
    Experiment(
        "The other head",
        "Head 1 has its own queries and keys. It gives over 90% to “yesterday”, which sets the "
        "tense.",
        {"head": "1", "step": "8"},
    ),
    Experiment(
        "Change a later word",
        "With “men” for “girl”, the two earlier words fetch exactly what they did before. The "
        "mask hides it from them.",
        {"toy": "yesterday the men with dogs", "token": "1", "step": "9"},
    ),
    Experiment(
        "A real model",
        "The same steps in tiny-gpt. From the second “met”, this head gives over 90% to the word "
        "that followed the first, and the model guesses “Lily”.",
        {"model": "tiny-gpt", "step": "8"},
    ),
    Experiment(
        "Copy one value",
        "A long query that points at key A gives it over 99% of the weight, so the output is "
        "value A.",
        {"view": "hand", "query": "4,-1"},
    ),
    Experiment(
        "Average two",
        "Halfway between keys A and B, the query gives each a half, and the output lies midway "
        "between their values.",
        {"view": "hand", "query": "4,4"},
    ),
    Experiment(
        "Lengthen a key",
        "The query points more toward A than B, yet B wins, because it is longer. A score is a "
        "dot product, not a cosine.",
        {"view": "hand", "query": "1,0.5", "keys": "2,0,0,5,-2,-1"},
    ),
    Experiment(
        "Add 2 to every score",
        "Every power grows, and no share changes. Only the differences between scores matter.",
        {"view": "softmax", "scores": "3,1,5,2,4"},
    ),
    Experiment(
        "Divide by 8",
        "The order stays, but every share comes within 6 points of an even 20%.",
        {"view": "softmax", "divisor": "8"},
    ),
    Experiment(
        "Mask a word",
        "“dogs” gets exactly nothing, and the others divide its share among them.",
        {"view": "softmax", "mask": "1"},
    ),
    Experiment(
        "See what scaling does",
        "Without scaling, one token takes over 90%. With it, no token has half.",
        {"view": "ladder", "step": "3"},
    ),
    Experiment(
        "Four heads, four places",
        "From “sat”, each of this layer's four heads looks most at a different token.",
        {"view": "ladder", "step": "4"},
    ),
]
