"""Self-attention in one picture, from the words to the guess, with one idea in each step."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from explorer import bundled
from explorer.analysis.attention_flow import work_out_attention
from explorer.arrays import top_k
from explorer.attention.dot_product import attend
from explorer.attention.trace import Trace
from explorer.figures import safe
from explorer.figures.figure import Figure, Frame, Latex
from explorer.figures.flow import Aside, Flow, Look, Scene, Twin
from explorer.figures.safe import Html
from explorer.models.interface import Model
from explorer.text import agreement
from explorer.views.common import formulas
from explorer.views.common.flow import sentences as say
from explorer.views.common.flow import toy_meanings
from explorer.views.common.flow.followed import FollowedHead
from explorer.views.common.flow.matrices import CORNER, TURN, every_matrix

TOY = "toy-attention"
MOST_HEADS = 4  # That are drawn side by side.


@dataclass(frozen=True)
class FlowStep:
    label: str  # Beside the stepper.
    heading: str  # {unit} stands for `FollowedHead.unit`.
    say: Callable[[FollowedHead], Html]
    equation: str  # See `Flow.equation`. A prime transposes a matrix, and a comma is a gap.
    aside: Aside = ""
    scene: Scene = "equation"


STEPS = [
    FlowStep("The question", "Which {unit} comes next?", say.question, "guess", scene="question"),
    FlowStep("Words as numbers", "Each {unit} is a row of numbers", say.words_as_numbers, "x"),
    FlowStep("Query", "Query: what a {unit} is looking for", say.query, "x × w_q = q", "queries"),
    FlowStep("Key", "Key: what a {unit} can be found by", say.key, "x × w_k = k", "keys"),
    FlowStep("Value", "Value: what a {unit} hands over", say.value, "x × w_v = v", "values"),
    FlowStep("Scores", "Scores: how well each key fits each query", say.scores, "q × k' = scores"),
    FlowStep("Scale", "Scale: keep the scores moderate", say.scale, "scores scale scaled"),
    FlowStep("Mask", "Mask: no peeking at the answer", say.mask, "scaled mask masked", "answers"),
    FlowStep("Softmax", "Softmax: scores become shares", say.softmax, "masked softmax weights"),
    FlowStep(
        "Weighted sum",
        "Weighted sum: fetch the values",
        say.weighted_sum,
        "weights × v = output",
        "mixture",
    ),
    FlowStep(
        "Several heads", "Heads: several searches at once", say.several_heads, "heads → joined"
    ),
    FlowStep(
        "Add back",
        "Add what was fetched to each {unit}",
        say.add_back,
        "joined × w_o + x = updated",
    ),
    FlowStep(
        "The guess",
        "The guess: score every {unit}",
        say.guess,
        "final × w_u = logits softmax guess",
    ),
    FlowStep("All of it", "The whole computation", say.whole, "weights", scene="whole"),
]
# An encoder guesses the token in place, and has no mask.
ENCODER_HEADINGS = {
    "The question": "Which token belongs here?",
    "Mask": "Mask: this model has none",
}


def steps_of(*, rotates: bool) -> list[FlowStep]:
    """A model with rotary positions turns its queries and keys before it scores them."""
    if not rotates:
        return STEPS
    turn = FlowStep(
        "Turn",
        "Turn: tell queries and keys their positions",
        say.turn,
        "q turn turned_q , k turn turned_k",
    )
    scores = replace(STEPS[TURN], equation="turned_q × turned_k' = scores")
    return [*STEPS[:TURN], turn, scores, *STEPS[TURN + 1 :]]


def flow_figure(model: Model, trace: Trace, *, layer: int, head: int, token: int) -> Figure:
    """A frame for each step. Clicks in the picture set the parameters `token` and `head`."""
    result = work_out_attention(model, trace, layer)

    guesses = top_k(result.logits[token], CORNER).tolist()
    followed = FollowedHead(
        result,
        tokens=safe.visible_all(trace.tokens),
        token=token,
        head=head,
        guesses=guesses,
        guess_words=[
            safe.visible(model.label(guess, model.before_guess(trace, token))) for guess in guesses
        ],
        is_toy=model is bundled.model(TOY),
        fills_blank=model.family == "encoder",
    )
    attention = trace.maps.get("self") or trace.maps["decoder"]
    return Figure(
        frames_of(followed, twin_of(model, followed)),
        pace=6000,
        notes=[] if followed.is_toy else [say.ABOUT_REAL_SCORES],
        maths=[formula(followed), *formulas.attention_row(attention, (layer, head), token)],
        code=[work_out_attention, attend],
    )


def twin_of(model: Model, followed: FollowedHead) -> Twin | None:
    if toy_meanings.job_of(followed) is None:
        return None
    place = followed.favourite(followed.head)
    trace = model.trace(swapped_sentences(followed)[place])
    value = work_out_attention(model, trace, layer=0).values[followed.head, place]
    return Twin(trace.tokens[place], value.tolist())


def frames_of(followed: FollowedHead, twin: Twin | None) -> list[Frame]:
    matrices = every_matrix(followed)
    frames = []
    for number, step in enumerate(steps_of(rotates=bool(followed.result.turned))):
        equation = equation_of(step, followed)
        panel = Flow(
            matrices=matrices,
            tokens=followed.tokens,
            token=followed.token,
            head=followed.head,
            step=number,
            heading=heading_of(step, followed),
            scene=step.scene,
            equation=equation,
            cell=telling_cell(equation[-1], followed),
            aside=aside_of(step, followed),
            gloss=toy_meanings.gloss(followed, step.aside),
            twin=twin,
            looks=looks_of(followed),
            swaps=swapped_sentences(followed),
            fills_blank=followed.fills_blank,
        )
        frames.append(Frame([panel], step.say(followed), label=step.label))
    return frames


def heading_of(step: FlowStep, followed: FollowedHead) -> str:
    if followed.fills_blank and step.label in ENCODER_HEADINGS:
        return ENCODER_HEADINGS[step.label]
    return step.heading.format(unit=followed.unit)


def looks_of(followed: FollowedHead) -> list[Look]:
    """One for each word that a head favours, from the head that favours it most."""
    questions = toy_meanings.QUESTIONS if followed.awaits_verb else {}
    looks = {}
    for head in sorted(followed.heads, key=lambda head: followed.weights(head).max().item()):
        key, weight = followed.favourite(head), followed.weights(head).max().item()
        looks[key] = Look(key, weight, questions.get(key, f"head {head}: {safe.percent(weight)}"))
    return list(looks.values())


def equation_of(step: FlowStep, followed: FollowedHead) -> list[str]:
    terms = ["" if term == "," else term for term in step.equation.split()]
    if terms[0] == "heads":
        drawn = sorted({(followed.head + at) % len(followed.heads) for at in range(MOST_HEADS)})
        weights = [part for head in drawn for part in (followed.weights_id(head), "")]
        return [*weights[:-1], *terms[1:]]
    if terms[-1] == "updated" and not followed.is_toy:
        return ["stream" if term == "x" else term for term in terms]
    return terms


def aside_of(step: FlowStep, followed: FollowedHead) -> Aside:
    """The toy's vectors have two numbers, and so can be drawn as arrows."""
    if step.aside == "answers":
        return "" if followed.fills_blank else step.aside
    return step.aside if followed.is_toy else ""


def telling_cell(result: str, followed: FollowedHead) -> tuple[int, int]:
    token = followed.token
    if result == "guess":
        return 0, 0
    if result == "masked" and not followed.fills_blank:
        last = len(followed.tokens) - 1
        row = max(min(token, last - 1), 0)
        return row, min(row + 1, last)  # The very word that this row must guess.
    if result in ("k", "turned_k", "v"):
        return followed.favourite(followed.head), 0
    if result in ("scores", "scaled", "masked", "weights"):
        return token, followed.favourite(followed.head)
    if result == "joined" and (column := followed.head * followed.d_head) < CORNER:
        return token, column  # The number that the step before worked out.
    return token, 0


def swapped_sentences(followed: FollowedHead) -> list[str]:
    if not followed.is_toy:
        return []
    words = followed.tokens
    return [
        " ".join([*words[:at], agreement.twin(word), *words[at + 1 :]])
        for at, word in enumerate(words)
    ]


def formula(followed: FollowedHead) -> Latex:
    turn, product = "", r"QK^\top"
    if followed.result.turned:
        turn, product = r"\quad q'_p = R_p\, q_p \quad k'_p = R_p\, k_p", r"Q'K'^\top"
    return Latex(
        rf"Q = XW_Q \quad K = XW_K \quad V = XW_V {turn} \qquad \text{{output}} = "
        rf"\text{{softmax}}\!\left(\frac{{{product}}}{{\sqrt{{{followed.d_head}}}}} + M\right) V"
    )
