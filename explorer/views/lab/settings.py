"""The controls that set a puzzle's run up, and a run's settings as one parameter."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import get_args

from explorer.figures import safe
from explorer.models.config import Positions
from explorer.training.puzzle_solver import PuzzleSettings
from explorer.training.puzzles import PUZZLES
from explorer.views.controls import Controls, Names
from explorer.views.params import Param

OPENING = PuzzleSettings.usual("reverse")
POSITIONS = {"none": "None", "sinusoidal": "Sinusoidal", "learned": "Learned", "rotary": "RoPE"}
MASKS = {"causal": "Causal", "none": "None"}
ON_OFF = {"on": "On", "off": "Off"}
LAYERS, HEADS, WIDTHS = (1, 2, 3, 4), (1, 2, 4), (16, 32, 64, 96)
RATES = (0.0001, 0.001, 0.003, 0.01, 0.03, 0.1, 1)
FEWEST_STEPS, MOST_STEPS = 20, 2000
ANEW = ["train", "step", "moment"]  # Other settings are another run, which waits for Train.
OF_A_PUZZLE = ["layers", "steps", "kept", "input"]


def choose_puzzle(page: Controls) -> str:
    names = {key: puzzle.name for key, puzzle in PUZZLES.items()}
    return page.menu("puzzle", "Puzzle", names, resets=[*ANEW, *OF_A_PUZZLE], width=11)


def choose_settings(page: Controls, puzzle: str) -> PuzzleSettings:
    usual = PuzzleSettings.usual(puzzle)
    layers = page.buttons("layers", "Layers", numbered(LAYERS), str(usual.layers), resets=ANEW)
    positions = choose_positions(page, "positions", usual.positions, resets=ANEW)
    with page.popover():
        heads = page.buttons("heads", "Heads", numbered(HEADS), str(usual.heads), resets=ANEW)
        width = page.buttons("width", "Width", numbered(WIDTHS), str(usual.width), resets=ANEW)
        seed = page.seed(resets=[*ANEW, "rounds"])  # A run on a text has this seed too.
        mask = page.buttons("mask", "Mask", MASKS, resets=ANEW)
        residuals = page.buttons("residuals", "Residuals", ON_OFF, resets=ANEW)
        rate = page.menu(
            "rate", "Learning rate", numbered(RATES), f"{usual.rate:g}", resets=ANEW, width=8
        )
        steps = page.number(
            "steps", "Steps", usual.steps, least=FEWEST_STEPS, most=MOST_STEPS, resets=ANEW
        )
    return PuzzleSettings(
        puzzle,
        layers=int(layers),
        steps=steps,
        heads=int(heads),
        width=int(width),
        positions=positions,
        causal=mask == "causal",
        residuals=residuals == "on",
        rate=float(rate),
        seed=seed,
    )


def choose_positions(page: Controls, name: str, usual: Positions, resets: Names) -> Positions:
    chosen = page.menu(name, "Positions", POSITIONS, usual, resets=resets, width=9.5)
    return next(kind for kind in get_args(Positions) if kind == chosen)


def numbered(values: Sequence[float]) -> dict[str, str]:
    return {f"{value:g}": f"{value:g}" for value in values}


def as_parameters(settings: PuzzleSettings) -> dict[str, str]:
    return {
        "puzzle": settings.puzzle,
        "layers": str(settings.layers),
        "heads": str(settings.heads),
        "width": str(settings.width),
        "positions": settings.positions,
        "mask": "causal" if settings.causal else "none",
        "residuals": "on" if settings.residuals else "off",
        "rate": f"{settings.rate:g}",
        "steps": str(settings.steps),
        "seed": str(settings.seed),
    }


@dataclass(frozen=True)
class SettingsParam(Param[PuzzleSettings]):
    """The page's own parameters, in one: "puzzle:sort,layers:2". The rest are as usual."""

    def parse(self, text: str) -> PuzzleSettings:
        given = dict(pair.split(":") for pair in text.split(","))
        controls = Controls(given)
        settings = choose_settings(controls, choose_puzzle(controls))
        if controls.rejected or not set(given) <= set(controls.params):
            raise ValueError(text)
        return settings

    def format(self, value: PuzzleSettings) -> str:
        return ",".join(f"{name}:{text}" for name, text in as_parameters(value).items())


def in_words(settings: PuzzleSettings) -> Mapping[str, str]:
    """Each setting as a phrase, by the name of its field."""
    positions = {"none": "no positions", "rotary": "RoPE"}
    return {
        "puzzle": f"the puzzle “{PUZZLES[settings.puzzle].name}”",
        "layers": safe.count(settings.layers, "layer"),
        "heads": safe.count(settings.heads, "head"),
        "width": f"a width of {settings.width}",
        "positions": positions.get(settings.positions, f"{settings.positions} positions"),
        "causal": "the causal mask" if settings.causal else "no mask",
        "residuals": "residuals" if settings.residuals else "no residuals",
        "rate": f"a rate of {settings.rate:g}",
        "steps": safe.count(settings.steps, "step"),
        "seed": f"seed {settings.seed}",
    }


def differences(settings: PuzzleSettings, other: PuzzleSettings) -> list[str]:
    """What `settings` has that `other` has not.

    >>> differences(PuzzleSettings.usual("repeat"), PuzzleSettings("repeat", layers=1, steps=260))
    ['2 layers']
    """
    ours, theirs = in_words(settings), in_words(other)
    return [phrase for name, phrase in ours.items() if phrase != theirs[name]]
