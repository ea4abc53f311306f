"""The puzzles' "Try this" buttons."""

from explorer.views.spec import Experiment

EXPERIMENTS = [
    Experiment(
        "Grow a stripe",
        "The span's length varies, so no fixed position helps. In the second layer, each letter "
        "learns to look at the letter that followed it before: the stripe of an induction head.",
        {"view": "train", "puzzle": "repeat", "train": "1"},
    ),
    Experiment(
        "Look a key up",
        "For a while it only knows that the answer is in the table. Then a head of the second "
        "layer finds the digit after the key, and the accuracy leaps.",
        {"view": "train", "puzzle": "lookup", "train": "1"},
    ),
    Experiment(
        "Too high a rate",
        "At 100 times the usual rate, each step undoes the last. The loss stays near that of a "
        "blind guess, and no answer is right.",
        {"view": "train", "rate": "1", "train": "1"},
    ),
    Experiment(
        "No positions",
        "Without positions it cannot reverse: it sees which digits there are, but not their order.",
        {"view": "compare", "positions": "none", "train": "1"},
    ),
    Experiment(
        "One layer or two",
        "One layer cannot repeat a span of varying length, and two can.",
        {"view": "compare", "puzzle": "repeat", "layers": "1", "train": "1"},
    ),
    Experiment(
        "No mask",
        "With no causal mask the training loss falls to almost nothing, because a head reads the "
        "next symbol. When it has to write, there is none to read, and it fails.",
        {"view": "compare", "puzzle": "sort", "mask": "none", "train": "1"},
    ),
    Experiment(
        "No residuals",
        "Without residuals it stalls. It answers with digits from the table, but most of its "
        "lookups go wrong.",
        {"view": "compare", "puzzle": "lookup", "residuals": "off", "train": "1"},
    ),
    Experiment(
        "A longer input",
        "It has learned where to look among six digits, and not what “backwards” means. On eight "
        "it fails.",
        {"view": "test", "input": "90261537"},
    ),
    Experiment(
        "The very first step",
        "Untrained, it spreads its bets over all 38 symbols, so its loss is near ln 38 = 3.64.",
        {"view": "step", "moment": "0", "step": "2"},
    ),
]
