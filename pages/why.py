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
        View("words", "Which words", "why.words:which_words"),
        View("parts", "Which parts", "why.parts:which_parts"),
        View("swap", "Swap and see", "why.swap:swap_and_see"),
        View("link", "Which head links two words", "why.link:which_head"),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["start"],
)
