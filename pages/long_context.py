"""How does attention reach beyond its window?"""

from explorer.views.long_context.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Long context",
    lede=(
        "Attention is costly on a long text. A window is cheap but forgets, so a memory or a "
        "running summary, the <i>state</i>, carries the past along."
    ),
    views=[
        View(
            "patterns",
            "Who sees whom",
            "long_context.patterns:patterns",
            question="How far back can each kind of layer reach?",
            words="sliding window attention, local attention, sparse attention, Transformer-XL, "
            "receptive field, context window, context length",
        ),
        View(
            "cost",
            "Cost",
            "long_context.cost:cost",
            question="Why does attention grow so costly on a long text?",
            words="quadratic complexity, O(n²), scaling, speed, efficiency",
        ),
        View(
            "recall",
            "Recall a fact",
            "long_context.recall:recall",
            question="Which models still know a fact from far back in a story?",
            words="needle in a haystack, memory, remembering, forgetting, long-range dependency",
        ),
        View(
            "cell",
            "The state",
            "long_context.cell:cell",
            question="How do the tokens read a running summary, and write to it?",
            words="Block-Recurrent Transformer, recurrence, recurrent cell",
        ),
        View(
            "tamper",
            "Wipe the state",
            "long_context.tampering:tampering",
            question="What does a model lose when its state is wiped or frozen?",
            words="reset the memory, state ablation",
        ),
        View(
            "accuracy",
            "Recall, measured",
            "long_context.accuracy:accuracy",
            question="At what distance does each model stop recalling a fact?",
            words="recall accuracy, benchmark",
        ),
        View(
            "today",
            "Today's models",
            "long_context.today:today",
            question="How do today's models afford attention on a long text?",
            words="FlashAttention, grouped-query attention, GQA, multi-query attention, MQA, size "
            "of the KV cache, StreamingLLM, attention sink",
        ),
        View(
            "variants",
            "Variants of the cell",
            "long_context.variants:variants",
            question="In which ways can the recurrent cell be built, and what does each cost?",
            words="gates, LSTM gate, fixed gate",
        ),
    ],
    experiments=EXPERIMENTS,
)
