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
        "The simplest case",
        "With no weights and no scale, the last token scores 1, 1 and 2, and keeps 58% for itself.",
        {"view": "own", "x": "1,0;0,1;1,1", "scale": "0", "row": "2", "column": "2", "step": "3"},
    ),
    Experiment(
        "Lengthen a key",
        "The query points more toward A than B, yet B wins, because it is longer. A score is a "
        "dot product, not a cosine.",
        {
            "view": "own",
            "q": "1,0.5",
            "k": "2,0;0,5;-2,-1",
            "v": "4,1;-1,4;-3,-3",
            "tokens": "A,B,C",
            "step": "5",
        },
    ),
    Experiment(
        "Hide the future",
        "Under a causal mask, the first token sees only itself, so its output is its own value.",
        {"view": "own", "mask": "causal", "step": "7"},
    ),
    Experiment(
        "Catch a slip",
        "These weights add up to 1 and look right, but the scores were never divided by √2.",
        {"view": "own", "my_weights": "0,0.95,0.05;0.87,0.02,0.12;0.16,0.42,0.42"},
    ),
    Experiment(
        "Add 2 to every score",
        "Every power grows, and no share changes. Only the differences between scores matter.",
        {"view": "softmax", "scores": "3,1,5,2,4"},
    ),
    Experiment(
        "Heat it to 8",
        "The order stays, but every share comes within 6 points of an even 20%.",
        {"view": "softmax", "temperature": "8"},
    ),
    Experiment(
        "Cool it to 0.2",
        "The order stays, but the leader now takes over 99%.",
        {"view": "softmax", "temperature": "0.2"},
    ),
    Experiment(
        "Mask a word",
        "“dogs” gets exactly nothing, and the others divide its share among them.",
        {"view": "softmax", "mask": "1"},
    ),
    Experiment(
        "Make them wide",
        "With 1,024 numbers and no scale, one key takes over 90% on average. With the scale, it "
        "takes under half, as at every width.",
        {"view": "scale", "step": "5"},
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
