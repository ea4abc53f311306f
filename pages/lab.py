"""Can I train a transformer myself?"""

from explorer.views.lab.experiments import EXPERIMENTS
from explorer.views.lab.one_step import one_step
from explorer.views.lab.own_text import own_text
from explorer.views.lab.own_text_experiments import OWN_TEXT_EXPERIMENTS
from explorer.views.lab.own_text_heads import own_text_heads
from explorer.views.lab.train import train
from explorer.views.lab.trial import trial
from explorer.views.lab.two_runs import two_runs
from explorer.views.spec import PageSpec, View

PAGE = PageSpec(
    title="Train a transformer",
    lede="Train a small transformer on a puzzle or on your own text, and watch its heads form.",
    views=[
        View("train", "Puzzles", train),
        View("compare", "Two runs", two_runs),
        View("test", "Test it", trial),
        View("text", "Your text", own_text),
        View("text-heads", "Your text's heads", own_text_heads),
        View("step", "One step, slowly", one_step),
    ],
    experiments=[*EXPERIMENTS, *OWN_TEXT_EXPERIMENTS],
)
