"""Why did it predict that word?"""

from explorer.views.spec import PageSpec, View
from explorer.views.why.experiments import EXPERIMENTS

PAGE = PageSpec(
    title="Why that word?",
    lede=(
        "A model scores every token. Its guess, A, has a <i>lead</i> over the others. Which of "
        "your words gave it that lead, and which of its parts?"
    ),
    views=[
        View(
            "words",
            "Which words",
            "why.words:which_words",
            question="Which words of the text caused this guess?",
            words="interpretability, explainability, attribution, saliency, occlusion, feature "
            "importance, attention is not explanation",
        ),
        View(
            "parts",
            "Which parts",
            "why.parts:which_parts",
            question="Which heads and MLPs gave the guess its lead?",
            words="direct logit attribution, logit difference, mechanistic interpretability, "
            "waterfall",
        ),
        View(
            "swap",
            "Swap and see",
            "why.swap:swap_and_see",
            question="Where does the model carry the word that decides its guess?",
            words="activation patching, causal tracing, intervention, circuit, indirect object "
            "identification, IOI",
        ),
        View(
            "link",
            "Which head links two words",
            "why.link:which_head",
            question="Which heads lead from one token to another?",
            words="connection between tokens, find a head",
        ),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["start"],
)
