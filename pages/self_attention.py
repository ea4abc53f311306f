"""What is attention?"""

from explorer.views.self_attention.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Self-attention",
    lede="Attention lets each word fetch what it needs from the other words of its sentence.",
    views=[
        View(
            "flow",
            "Step by step",
            "self_attention.flow:flow",
            question="How does one word fetch what it needs from the others?",
            words="self-attention, query, key, value, qkv, scaled dot-product attention",
        ),
        View(
            "own",
            "Your numbers",
            "self_attention.own.view:own",
            question="What does attention make of my own matrices, and is my answer right?",
            words=(
                "calculator, by hand, exercise, worked example, matrix, check my answer, paste, "
                "cross-attention, multi-head attention, LaTeX, NumPy, QKV, W_O, custom mask, "
                "padding mask"
            ),
        ),
        View(
            "softmax",
            "Softmax",
            "self_attention.softmax:softmax",
            question="How do scores become shares that add up to 100%?",
            words="temperature, logits, probabilities, exponential, normalise",
        ),
        View(
            "scale",
            "Why √d?",
            "self_attention.scale:scale",
            question="Why are the scores divided by √d?",
            words="scaling, square root, sqrt, d_k, variance, saturation, scaled dot product",
        ),
        View(
            "ladder",
            "From averaging",
            "self_attention.ladder:ladder",
            question="Which four ideas turn a plain average into attention?",
            words="weighted average, similarity, intuition, multi-head attention",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["step", "token", "layer", "head", "start", "mask"],
)
