"""A run on a text as a page sees it: its controls, its rounds so far, and what it leaves behind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.figures import safe
from explorer.jobs.requests import Request
from explorer.training.own_plan import MOST_CHARACTERS, TextSettings, check_length
from explorer.training.own_run import TextRun, TextSnapshot, snapshot_steps
from explorer.views.common.text_training import USUAL, start_round
from explorer.views.common.texts import UPLOAD, Source, choose_source
from explorer.views.common.trained_models import OWN, trained_on
from explorer.views.lab.settings import choose_positions, numbered
from explorer.views.layout import Button, Changes, Download, HostPart, KeepModel, Link
from explorer.views.own_model import ComingModel, Origin, OwnModel, Training
from explorer.views.page import Page
from explorer.views.params import IntParam

MOST_ROUNDS = 6
ROUNDS = IntParam("rounds", "How often Train has been pressed", 0, least=0, most=MOST_ROUNDS)
ANEW = ["rounds", "step"]  # Other settings are another run, which waits for Train.
OF_A_RUN = ("source", "own_layers", "own_heads", "own_width", "own_positions", "own_steps", "seed")
LAYERS, HEADS, WIDTHS = (1, 2, 3, 4), (1, 2, 4, 8), (32, 64, 96, 128)
MOST_STEPS = 2000
ELSEWHERE = {"attention": "Its heads", "masks": "Its masks", "transformer": "Inside it"}


@dataclass(frozen=True)
class WatchedRun:
    ended: TextRun  # As the last whole round left it.
    snapshots: Sequence[TextSnapshot]  # With those of the round that is under way.
    rounds: int  # That have been asked for.
    shown: int  # The snapshot that is open.

    @property
    def steps(self) -> int:
        """At the end of the rounds that have been asked for, or else of the first."""
        return self.ended.steps_a_round * max(self.rounds, 1)


def watch_run(page: Page) -> WatchedRun:
    """The controls, the run that they ask for, and the ways on to the visitor's model."""
    returned_to = run_to_return_to(page)
    earlier = returned_to.training if returned_to else None
    source = choose_source(page, sample=earlier.source if earlier else "stories")
    if returned_to and returned_to.text_digest != source.corpus.digest:
        earlier = None
    with page.popover("Upload a text"):
        page.add(HostPart("text boxes"))
    settings = choose_settings(page, earlier.settings if earlier else USUAL)
    done = earlier.rounds if earlier and earlier.settings == settings else 0
    rounds = page.read(replace(ROUNDS, default=done))
    with page.foot():
        page.add(HostPart("model box"))
    try:
        return follow_rounds(page, source, settings, rounds)
    finally:  # A zip may come back while there is no picture, too.
        lead_to_own_model(page)


def run_to_return_to(page: Page) -> ComingModel | OwnModel | None:
    """A URL that asks for no run opens on the one that is under way, or on the visitor's model."""
    run = page.coming_model or page.own_model
    if run is None or run.training is None or page.is_given(ROUNDS.name):
        return None
    return run if run.training.source != UPLOAD or page.upload else None


def asking_for(page: Page, rounds: int) -> Changes:
    """The URL names the whole run, and so means the same to a visitor with another model."""
    has_a_run = page.own_model or page.coming_model
    names = [name for name in OF_A_RUN if page.is_given(name) or has_a_run]
    return {**{name: page.settings[name] for name in names}, "rounds": str(rounds), "step": None}


def follow_rounds(page: Page, source: Source, settings: TextSettings, rounds: int) -> WatchedRun:
    """Ask for each round in turn, as the one before it ends."""
    for number in range(rounds + 1, MOST_ROUNDS + 1):
        page.give_up(f"text-round-{number}")
    check_length(source.corpus)
    if rounds == 0:
        page.add(Button("Train", asking_for(page, 1), is_main=True))

    request = start_round(page, "text-round-0", source.corpus, settings, number=0)
    (prepared,) = page.wait_for([request], "Learning a tokenizer, and counting n-grams")
    ended: TextRun = prepared.result
    for number in range(1, rounds + 1):
        request = start_round(page, f"text-round-{number}", source.corpus, settings, number, ended)
        if request.outcome is None:
            break
        ended = request.outcome.result

    snapshots = list(ended.snapshots)
    if not page.finished([request], "Training", live=not request.stopped):
        snapshots += [report.snapshot for report in request.progress if report.snapshot]
        if request.stopped and (whole := ended.snapshots[-1].step // ended.steps_a_round):
            page.add(Button("Keep what it had", asking_for(page, whole)))
    elif 0 < rounds < MOST_ROUNDS:
        page.add(Button("Train longer", asking_for(page, rounds + 1)))
    if rounds:
        offer_model(page, source, request, Training(source.id, settings, rounds))
    describe_setting(page, settings, ended)
    count = count_snapshots(ended.steps_a_round, rounds)  # It stands still as the run goes on.
    shown = min(page.step(count, default=count - 1), len(snapshots) - 1)
    return WatchedRun(ended, snapshots, rounds, shown)


def choose_settings(page: Page, usual: TextSettings) -> TextSettings:
    def choose(name: str, label: str, values: Sequence[int], default: int) -> int:
        return int(page.buttons(name, label, numbered(values), str(default), resets=ANEW))

    with page.popover():
        layers = choose("own_layers", "Layers", LAYERS, usual.layers)
        heads = choose("own_heads", "Heads", HEADS, usual.heads)
        width = choose("own_width", "Width", WIDTHS, usual.width)
        positions = choose_positions(page, "own_positions", usual.positions, resets=ANEW)
        steps = page.number(
            "own_steps",
            "Steps (0: to suit the text)",
            usual.steps or 0,
            least=0,
            most=MOST_STEPS,
            resets=ANEW,
        )
        of_both = [*ANEW, "train"]  # The puzzles have this seed too.
        seed = page.number("seed", "Seed", usual.seed, least=0, most=9999, resets=of_both)
    return TextSettings(layers, heads, width, positions, steps or None, seed)


def count_snapshots(steps_a_round: int, rounds: int) -> int:
    each_round = (snapshot_steps(steps_a_round, is_first_round=at == 0) for at in range(rounds))
    return 1 + sum(map(len, each_round))


def offer_model(page: Page, source: Source, request: Request, training: Training) -> None:
    """The result becomes the visitor's model, or they are offered that. It can be downloaded."""
    origin: Origin = "upload" if source.id == UPLOAD else "example"
    about = trained_on(source.corpus) if origin == "upload" else f"trained on {page.text_used}"
    coming = ComingModel(request, origin, safe.shorten(about, 80), source.corpus.digest, training)
    page.expect_model(coming)
    if (model := coming.model) is None:
        return
    if page.own_model and page.own_model.key != model.key:
        page.add(KeepModel("Make this your model", model))
    page.add(Download("Download", "your-model.zip", model.decoder.zipped))


def lead_to_own_model(page: Page) -> None:
    """Say which model is the visitor's, whether it was trained or uploaded, and where to use it."""
    if (own := page.own_model) is None:
        return
    page.note(f"“Your model”, in the menus of the other pages, is the one {own.about}.")
    shown = page.coming_model and page.coming_model.model
    with page.below():
        if not (shown and shown.key == own.key):  # Otherwise Download is above the picture.
            page.add(Download("Download your model", "your-model.zip", own.decoder.zipped))
        for path, label in ELSEWHERE.items():
            page.add(Link(label, path, {"model": OWN}))
        page.add(Link("Let it write", "transformer", {"view": "generate", "model": OWN}))
        page.add(Link("Its tokens on the map", "map", {"model": OWN}))


def describe_setting(page: Page, settings: TextSettings, run: TextRun) -> None:
    shape = f"{safe.count(settings.layers, 'layer')} of {safe.count(settings.heads, 'head')}"
    page.credit_model(f"a decoder with {shape}, a width of {settings.width}")
    if run.is_cut:
        page.remark(f"Only the first {MOST_CHARACTERS:,} characters of this text are read.")
