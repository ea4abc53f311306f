"""Can I train a transformer myself?"""

from explorer.views.lab.experiments import EXPERIMENTS
from explorer.views.lab.own_text_experiments import OWN_TEXT_EXPERIMENTS
from explorer.views.spec import PageSpec, View

TO_TRAIN = "torch to train a transformer"

PAGE = PageSpec(
    title="Train a transformer",
    lede="Train a small transformer on a puzzle or on your own text, and watch its heads form.",
    views=[
        View(
            "train",
            "Puzzles",
            "lab.train:train",
            question="How does a transformer learn a puzzle, such as reversing a list?",
            words="train from scratch, toy task, reverse, sort, playground",
            needs=TO_TRAIN,
        ),
        View(
            "compare",
            "Two runs",
            "lab.two_runs:two_runs",
            question="What does one change of design do to training?",
            words="ablation study, hyperparameters, experiment, learning rate, depth",
            needs=TO_TRAIN,
        ),
        View(
            "test",
            "Test it",
            "lab.trial:trial",
            question="Does the trained network solve an input of my own?",
            words="generalisation, evaluation, extrapolation",
            needs=TO_TRAIN,
        ),
        View(
            "text",
            "Your text",
            "lab.own_text:own_text",
            question="Can I train a small language model on my own text?",
            words="train a GPT, my own data, pretraining, nanoGPT, overfitting, validation loss, "
            "other languages",
            needs=TO_TRAIN,
        ),
        View(
            "text-heads",
            "Your text's heads",
            "lab.own_text_heads:own_text_heads",
            question="Which heads form while a model learns my text?",
            words="heads of my own model",
            needs=TO_TRAIN,
        ),
        View(
            "step",
            "One step, slowly",
            "lab.one_step:one_step",
            question="What happens in one step of training a transformer?",
            words="backpropagation, gradients, batch, cross-entropy loss, optimiser, Adam",
            needs=TO_TRAIN,
        ),
    ],
    experiments=[*EXPERIMENTS, *OWN_TEXT_EXPERIMENTS],
)
