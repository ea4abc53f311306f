"""This page's "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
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
]
