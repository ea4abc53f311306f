"""What does each head look at?"""

from explorer.views.attention.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Attention heads",
    lede=(
        "A model has many <i>heads</i>, and each looks for something else. In a head, every token "
        "shares out 100% of its attention."
    ),
    views=[
        View(
            "heads",
            "Heads",
            "attention.heads:heads",
            question="What does each head look at?",
            words="multi-head attention, attention map, attention weights, heat map, attention "
            "matrix, BertViz, attention rollout, BERT, GPT-2",
        ),
        View(
            "geometry",
            "Queries and keys",
            "attention.geometry:geometry",
            question="Why does a query pick out one key and not another?",
            words="QK, geometry, query vector, key vector",
        ),
        View(
            "two",
            "Two sentences",
            "attention.two:two_sentences",
            question="How does a head's attention change between two sentences that begin alike?",
            words="coreference, pronoun, Winograd, minimal pair",
        ),
        View(
            "off",
            "Switch off",
            "attention.off:switch_off",
            question="What happens to the guess when a head is switched off?",
            words="ablation, pruning, knock out, head importance, which heads matter",
        ),
        View(
            "cell",
            "One weight",
            "attention.cell:cell",
            question="How is one attention weight worked out from a query and a key?",
            words="attention score, QKV, worked example, calculation",
        ),
        View(
            "finder",
            "Head finder",
            "attention.finder:finder",
            question="Which heads copy, look one token back or rest on the first token?",
            words="induction head, previous-token head, duplicate-token head, attention sink, "
            "head types",
        ),
        View(
            "timelapse",
            "In training",
            "attention.timelapse:timelapse",
            question="When in training do the heads form?",
            words="emergence, checkpoints, phase change, training dynamics, time-lapse",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_name="tab",
    tab_resets=[],
)
