"""Why did it predict that word?"""

from explorer.views.spec import PageSpec, View
from explorer.views.why.experiments import EXPERIMENTS
from explorer.views.why.link import which_head
from explorer.views.why.parts import which_parts
from explorer.views.why.swap import swap_and_see
from explorer.views.why.words import which_words

PAGE = PageSpec(
    title="Why that word?",
    lede=(
        "A model scores every token. Its guess, A, has a <i>lead</i> over the others. Which of "
        "your words gave it that lead, and which of its parts?"
    ),
    views=[
        View("words", "Which words", which_words),
        View("parts", "Which parts", which_parts),
        View("swap", "Swap and see", swap_and_see),
        View("link", "Which head links two words", which_head),
    ],
    experiments=EXPERIMENTS,
    tab_resets=["start"],
)
