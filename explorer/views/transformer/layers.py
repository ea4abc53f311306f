"""What the model would guess if it stopped after each layer."""

from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.panels import Axis, Click, Heat, guess_bars
from explorer.figures.safe import Html
from explorer.models import probes
from explorer.models.interface import Model
from explorer.views.common.model_picker import pick_model
from explorer.views.common.passages import choose_text, read_passage
from explorer.views.page import Page
from explorer.views.transformer.analysis.layer_predictions import LayerPredictions, predict_by_layer
from explorer.views.transformer.experiments import SENTENCES
from explorer.views.transformer.followed import tell_if_blank_is_missing
from explorer.views.transformer.stages import stage_label, stage_place

GUESSED = {  # By the model's family.
    "decoder": "the next token",
    "encoder": "the token itself",
    "translator": "the next token of the output",
}
MOST_IN_FORMULA = 8  # Stages.
LONGEST = 11  # Tokens.


def layers(page: Page) -> Figure:
    picked = pick_model(page)
    model = picked.model
    text = choose_text(page, picked.example_or(SENTENCES[model.family]))
    model.require("predictions")
    passage = read_passage(page, model, text, limit=LONGEST)
    trace = picked.trace(passage.ids)
    tokens = safe.visible_all(trace.tokens)
    tell_if_blank_is_missing(page, model, trace)
    asking = probes.asking_position(model, trace)
    token = page.index("token", "The chosen token", count=len(tokens), default=asking)
    stages = len(trace.residual)
    page.step(stages, default=stages - 1)

    result = predict_by_layer(model, trace, token)

    return Figure(
        build_frames(result, tokens, token, guessed=GUESSED[model.family]),
        maths=[formula(result, is_open=picked.is_open)],
        code=[predict_by_layer, Model.log_probabilities],
    )


def build_frames(
    result: LayerPredictions, tokens: list[str], token: int, guessed: str
) -> list[Frame]:
    labels = [stage_label(stage) for stage in range(len(result.guesses))]
    cells = [safe.visible(best) for row in result.best_tokens for best in row]
    frames = []
    for stage, label in enumerate(labels):
        grid = Heat(
            result.best_probabilities,
            rows=Axis(labels, chosen=stage),
            columns=Axis(tokens, colour="query", chosen=token),
            quantity="probability",
            texts=cells,
            clicks=[Click("step"), Click("token", by="column")],
            width=46,
        )
        bars = guess_bars(result.guesses[stage], title=f"“{tokens[token]}” {label}", width=13)
        notice = describe(result, stage, guessed)
        frames.append(Frame([grid, bars], notice, label=label.capitalize()))
    return frames


def describe(result: LayerPredictions, stage: int, guessed: str) -> Html:
    """The last stage is compared with the one before it, and any other with the last."""
    shares = result.answer_probabilities
    earlier = min(stage, len(shares) - 2)
    return safe.fill(
        "Each cell is the best guess at {guessed}, if the model stopped there. The final guess, "
        "{answer}, has {early} at {place} and {final} at the end. Only the last layer was trained "
        "to be read, so early rows are a rough view.",
        guessed=guessed,
        answer=safe.word(safe.visible(result.answer)),
        early=safe.percent(shares[earlier], digits=1),
        place=stage_place(earlier),
        final=safe.percent(shares[-1], digits=1),
    )


def formula(result: LayerPredictions, *, is_open: bool) -> Latex:
    """Some open models have more than a norm and the token table after their last layer."""
    logits = r"\text{Logits}(x_\ell)" if is_open else r"\text{Norm}(x_\ell)\, E^\top"
    shares = [f"{share:.2f}" for share in result.answer_probabilities]
    if len(shares) > MOST_IN_FORMULA:
        shares = [shares[0], r"\cdots", *shares[2 - MOST_IN_FORMULA :]]
    chain = r" \to ".join(shares)
    return Latex(rf"P_\ell = \text{{softmax}}({logits}) \qquad {chain}")
