"""What is this, and where do I begin?"""

from explorer.views.home.experiments import EXPERIMENTS
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Home",
    heading="Attention Explorer",
    beside_heading="tour",
    lede=(
        "A small language model is reading this sentence in pieces called <i>tokens</i>. "
        "<b>Change a name</b>, and watch where it looks and what it expects next."
    ),
    views=[
        View(
            "arcs",
            "Home",
            "home.arcs:arcs",
            question="Where does a small language model look when it guesses the next word?",
            words="demo, introduction, getting started, LLM, large language model, attention arcs",
        )
    ],
    experiments=EXPERIMENTS,
)
