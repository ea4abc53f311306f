"""Setting up a "Try this" experiment, and knowing whether its claim still stands."""

from collections.abc import Mapping

from explorer import bundled
from explorer.views.common.trained_models import OF_UPLOAD, OWN
from explorer.views.spec import Experiment
from explorer.visits.address import Address

# Parameters that only move the eye, and so leave an experiment standing.
LOOKING = {"step", "token", "stage", "camera", "cluster"}
EXAMPLES = {"typed", "wikipedia", "toy", *bundled.SAMPLES, *bundled.DIARIES}
OWN_MODELS = ("file", OWN, OF_UPLOAD)  # The values of `model` that mean one of the visitor's.


def is_on_own_text(values: Mapping[str, str]) -> bool:
    """A claim is about the page's own example, so such a visitor is told that first."""
    sources = {values.get(name, "typed") for name in ("source", "source_b")}
    return not sources <= EXAMPLES or values.get("model") in OWN_MODELS


def set_up(here: Address, experiment: Experiment) -> None:
    own = here.for_view if is_on_own_text(here.values) else here.before_experiment
    here.replace(experiment.settings)
    here.before_experiment = own


def is_set_up(here: Address, experiment: Experiment) -> bool:
    differing = {name for name, _ in set(experiment.settings.items()) ^ set(here.for_view.items())}
    return differing <= LOOKING - set(experiment.settings)


def can_go_back(here: Address) -> bool:
    """Whether an experiment took the visitor away from their own text."""
    return bool(here.before_experiment) and not is_on_own_text(here.values)
