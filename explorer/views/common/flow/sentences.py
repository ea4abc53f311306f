"""What is said under each step of the flow picture. The numbers choose every conclusion."""

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.text import agreement
from explorer.views.common.flow.followed import FollowedHead
from explorer.views.common.flow.matrices import CORNER
from explorer.views.common.flow.toy_meanings import job_of

CLEAR = 0.5  # A head is said to look at one word when that word has this much of the weight.
ABOUT_REAL_SCORES = (
    "Only the differences between scores matter. So where all have one sign, red means above their "
    "average, and blue below it."
)


def word(followed: FollowedHead, position: int | None = None) -> Html:
    return safe.word(followed.tokens[followed.token if position is None else position])


def target(followed: FollowedHead, position: int) -> Html:
    """A word that is looked at."""
    if position == followed.token:
        return Html("itself")
    if position == 0 and not followed.is_toy:
        return safe.fill("{} (a “sink” for spare weight)", word(followed, 0))
    return word(followed, position)


def share(followed: FollowedHead, head: int) -> str:
    return safe.percent(followed.weights(head).max().item())


def best_guess(followed: FollowedHead) -> Html:
    chance = safe.percent(followed.probabilities[0].item())
    return safe.fill("{} ({})", safe.word(followed.guess_words[0]), chance)


def question(followed: FollowedHead) -> Html:
    favourites = dict.fromkeys(followed.favourite(head) for head in followed.heads)
    targets = [target(followed, position) for position in favourites]
    return safe.fill(
        "{place} {word} the model expects {guess}. To decide, that {unit} looks most at {targets}. "
        "This looking is <i>attention</i>, and the next steps work it out.",
        unit=followed.unit,
        place="In the place of" if followed.fills_blank else "After",
        word=word(followed),
        guess=best_guess(followed),
        targets=safe.join(targets, " and "),
    )


def words_as_numbers(followed: FollowedHead) -> Html:
    width = followed.result.x.shape[-1]
    if followed.is_toy:
        return safe.fill(
            "Each word becomes a row of {width} learned numbers, its <i>vector</i>. The rows make "
            "the matrix X. So far the row of {word} knows nothing of the other words.",
            width=width,
            word=word(followed),
        )
    return safe.fill(
        "Each token reaches this layer as a row of {width} numbers, its <i>vector</i>. The rows, "
        "brought to a standard size (<i>normed</i>), make the matrix X.{cut}",
        width=width,
        cut=" Only its corner is drawn." if width > CORNER else "",
    )


def query(followed: FollowedHead) -> Html:
    search = safe.fill(
        "A <i>query</i> is the question that a {unit} asks of the others, like a search. "
        "Multiplying the row of {word} by the learned matrix W<sub>Q</sub> gives its query: "
        "{size}.",
        unit=followed.unit,
        word=word(followed),
        size=safe.count(followed.d_head, "number"),
    )
    if job := job_of(followed):
        return safe.sentences(search, f"Here they mean, in effect, “where is {job.sought}?”")
    return search


def key(followed: FollowedHead) -> Html:
    return safe.fill(
        "A <i>key</i> is the label by which a {unit} can be found, made by W<sub>K</sub>. A key "
        "matches a query when it reaches far in the query's direction. Of the keys that {word} "
        "may see, that of {match} matches best{when}.",
        unit=followed.unit,
        when=", once they are turned" if followed.result.turned else "",
        word=word(followed),
        match=word(followed, followed.favourite(followed.head)),
    )


def value(followed: FollowedHead) -> Html:
    return safe.fill(
        "A <i>value</i> is what a {unit} hands over once it is found. Queries and keys decide "
        "<b>where</b> to look, and values are <b>what</b> is fetched. {hint}",
        unit=followed.unit,
        hint=value_hint(followed),
    )


def value_hint(followed: FollowedHead) -> Html:
    job = job_of(followed)
    if job is None:
        return Html("")
    found = followed.tokens[followed.favourite(followed.head)]
    return safe.fill(
        "Here {found} hands over “{fetched}”, and {twin} (dashed) would hand over “{other}”.",
        fetched=job.fetched,
        other=job.fetched_from_twin,
        found=safe.word(found),
        twin=safe.word(agreement.twin(found)),
    )


def turn(followed: FollowedHead) -> Html:
    return Html(
        "This model has <i>rotary positions</i>. It takes the numbers of each query and key in "
        "pairs, and turns each pair by an angle that grows with the token's position. So a score "
        "can tell how far apart two tokens are. Values are not turned."
    )


def scores(followed: FollowedHead) -> Html:
    row = followed.result.steps.scores[followed.head, followed.token]
    return safe.fill(
        "Each query (a row) meets each key (a column). Their <i>score</i> is the dot product: "
        "multiply pair by pair, and add. The query of {word} scores highest with the key of "
        "{best}: {score}.",
        word=word(followed),
        best=word(followed, int(row.argmax())),
        score=safe.number(row.max().item(), digits=1),
    )


def scale(followed: FollowedHead) -> Html:
    return safe.fill(
        "A score is a sum of {size} products, and longer sums grow larger. Dividing by the root "
        "of that count, √{size}, keeps one {unit} from taking all the attention by accident. The "
        "scores' order stays the same.",
        unit=followed.unit,
        size=followed.d_head,
    )


def mask(followed: FollowedHead) -> Html:
    if followed.fills_blank:
        return Html(
            "A model that guesses the next word hides the later words here, with a <i>mask</i>. "
            "This one fills in blanks, so it may look both ways, and nothing is hidden."
        )
    return safe.fill(
        "The model learns by guessing, at every {0}, the {0} that comes next. If a {0} could "
        "look ahead, it would copy the answer and learn nothing. So the <i>mask</i> sets the score "
        "of every later {0} to −∞ (minus infinity).",
        followed.unit,
    )


def softmax(followed: FollowedHead) -> Html:
    return safe.fill(
        "<i>Softmax</i> turns each row into <i>weights</i> that add up to 100%. A higher score "
        "gets a larger share{masked}. {word} gives {share} of its attention to {target}.",
        masked="" if followed.fills_blank else ", and −∞ gets none",
        word=word(followed),
        share=share(followed, followed.head),
        target=target(followed, followed.favourite(followed.head)),
    )


def weighted_sum(followed: FollowedHead) -> Html:
    head = followed.head
    if followed.weights(head).max() > CLEAR:
        outcome = safe.fill(
            "takes {share} of its mix from the value of {found}",
            share=share(followed, head),
            found=word(followed, followed.favourite(head)),
        )
    else:
        outcome = Html("gets a blend, in which no value has more than half")
    return safe.fill(
        "Each {unit} multiplies every value by the weight that it gave, and adds them up. So "
        "{word} {outcome}. This is how information moves from one {unit} to another.",
        unit=followed.unit,
        word=word(followed),
        outcome=outcome,
    )


def several_heads(followed: FollowedHead) -> Html:
    if len(followed.heads) == 1:
        return Html(
            "All that was one <i>head</i>. Most models run several side by side, and join their "
            "outputs. This one has a single head, so there is nothing to join it to."
        )
    shown = [followed.head, (followed.head + 1) % len(followed.heads)]
    looks = [
        safe.fill("{} in head {}", target(followed, followed.favourite(head)), head)
        for head in sorted(shown)
    ]
    return safe.fill(
        "All that was one <i>head</i>. Here {count} run side by side, each with its own "
        "W<sub>Q</sub>, W<sub>K</sub> and W<sub>V</sub>, and their outputs are joined. {word} "
        "looks most at {looks}.",
        count=len(followed.heads),
        word=word(followed),
        looks=safe.join(looks, ", and at "),
    )


def add_back(followed: FollowedHead) -> Html:
    return safe.fill(
        "A learned matrix, W<sub>O</sub>, mixes what the heads fetched, and the result is added "
        "to each {unit}'s own row. The new row of {word} holds the {unit} together with what it "
        "fetched.",
        unit=followed.unit,
        word=word(followed),
    )


def guess(followed: FollowedHead) -> Html:
    return safe.fill(
        "{route} W<sub>U</sub> scores each of the {vocab:,} {unit}s against the row of {word}, and "
        "softmax makes chances of the scores. The guess is {guess}{verdict}.",
        route="Last," if followed.is_toy else "After the rest of the model,",
        vocab=followed.result.logits.shape[-1],
        unit=followed.unit,
        word=word(followed),
        guess=best_guess(followed),
        verdict=verdict(followed),
    )


def verdict(followed: FollowedHead) -> Html:
    if not followed.awaits_verb:
        return Html("")
    if followed.guess_words[0] != agreement.verb_after(followed.tokens):
        return Html(", which is wrong")
    subject, time = word(followed, agreement.SUBJECT), word(followed, agreement.TIME)
    return safe.fill(", which fits both {} and {}", subject, time)


def whole(followed: FollowedHead) -> Html:
    return safe.sentences(
        "Queries meet keys to make weights, the weights mix the values, and the mix is added to "
        f"each {followed.unit}.",
        safe.on_screen("Point at any cell to see what made it."),
        safe.in_app("Click a word at the top to change it.") if followed.is_toy else "",
    )
