"""Can I train a transformer myself?"""

from explorer.views.lab.experiments import EXPERIMENTS
from explorer.views.lab.own_text_experiments import OWN_TEXT_EXPERIMENTS
from explorer.views.spec import PageSpec, View

TO_TRAIN = "torch to train a transformer"

PAGE = PageSpec(
    title="Train a transformer",
    lede="Train a small transformer on a puzzle or on your own text, and watch its heads form.",
    views=[
        View("train", "Puzzles", "lab.train:train", needs=TO_TRAIN),
        View("compare", "Two runs", "lab.two_runs:two_runs", needs=TO_TRAIN),
        View("test", "Test it", "lab.trial:trial", needs=TO_TRAIN),
        View("text", "Your text", "lab.own_text:own_text", needs=TO_TRAIN),
        View(
            "text-heads", "Your text's heads", "lab.own_text_heads:own_text_heads", needs=TO_TRAIN
        ),
        View("step", "One step, slowly", "lab.one_step:one_step", needs=TO_TRAIN),
    ],
    experiments=[*EXPERIMENTS, *OWN_TEXT_EXPERIMENTS],
)
