"""The eight stages of one update, in order: what each adds to the picture, and what it says."""

from collections import Counter
from dataclasses import replace

from explorer.figures import safe
from explorer.figures.figure import Frame
from explorer.figures.panels import Panel
from explorer.figures.safe import Html, Sentence
from explorer.views.training.analysis.worked_updates import WorkedUpdate
from explorer.views.training.panels.trees import name_turns, tree_diagram
from explorer.views.training.panels.update_flow import UpdateFlow, VectorTable

MOST_NAMED = 4  # More given words than this are counted, and not listed.


def update_frames(worked: WorkedUpdate, number: int) -> list[Frame]:
    update = worked.update
    task = UpdateFlow(
        VectorTable(worked.words, worked.before.inputs, worked.example.inputs),
        VectorTable(worked.output_names, worked.before.outputs, update.rows.tolist()),
        update.labels,
        width=60,
    )
    looked_up = replace(task, looked_up=True)
    averaged = replace(looked_up, hidden=update.hidden)
    scored = replace(averaged, scores=update.scores)
    guessed = replace(scored, chances=update.probabilities)
    marked = replace(guessed, loss=update.loss)
    blamed = replace(marked, gradient=update.hidden_gradient)
    is_tree = worked.objective == "hierarchical"
    stages: list[tuple[str, Panel, Sentence]] = [
        ("the task", task, describe_task(worked)),
        ("lookup", looked_up, describe_lookup(worked)),
        ("average", averaged, describe_average(worked)),
        ("scores", scored, describe_scores(worked)),
        ("chances", lit_path(worked) if is_tree else guessed, describe_chances(worked)),
        ("loss", marked, describe_loss(worked)),
        ("gradient", blamed, describe_gradient(worked)),
        ("the rows move", second_try(worked, blamed), describe_moves(worked)),
    ]
    return [Frame([panel], said, f"Update {number}: {name}") for name, panel, said in stages]


def lit_path(worked: WorkedUpdate) -> Panel:
    return tree_diagram(
        worked.tree,
        worked.words,
        worked.example.target,
        notes=[safe.percent(chance) for chance in worked.chances],
        title="The branch to take at each node, and its chance",
        width=60,
    )


def second_try(worked: WorkedUpdate, before: UpdateFlow) -> UpdateFlow:
    again = worked.second_try
    return replace(
        before,
        inputs=replace(before.inputs, values=worked.after.inputs),
        outputs=replace(before.outputs, values=worked.after.outputs),
        hidden=again.hidden,
        scores=again.scores,
        chances=again.probabilities,
        loss=again.loss,
        earlier_loss=worked.update.loss,
    )


def describe_task(worked: WorkedUpdate) -> Html:
    given: Sentence = safe.words(worked.given)
    if len(worked.given) > MOST_NAMED:
        given = f"its {len(worked.given)} neighbours"
    return safe.fill(
        "The task: from {given}, guess {target}. All that the model knows is these two tables of "
        "numbers, which start at random.",
        given=given,
        target=safe.word(worked.target),
    )


def describe_lookup(worked: WorkedUpdate) -> str:
    which = "The given word" if len(worked.given) == 1 else "Each given word"
    return f"{which} is looked up in the first table. Its row of four numbers is its vector."


def describe_average(worked: WorkedUpdate) -> str:
    if len(worked.given) == 1:
        return "Only one word is given, so there is nothing to average: h is its row."
    return (
        f"The {len(worked.given)} rows are averaged, column by column, into one vector h. The "
        "order of the words is lost."
    )


def describe_scores(worked: WorkedUpdate) -> Sentence:
    target = safe.word(worked.target)
    if worked.objective == "softmax":
        return (
            f"Each of the {len(worked.words)} words gets a score: multiply its output vector with "
            "h, number by number, and add up. That is a dot product."
        )
    if worked.objective == "hierarchical":
        return safe.fill(
            "Here the output vectors belong to the forks, or nodes, of a tree of words. Only those "
            "on the way to {target} are scored against h: {nodes}.",
            target=target,
            nodes=", ".join(worked.scored),
        )
    if not worked.noise:
        return safe.fill(
            "Every noise word drawn was {target} itself, and such draws are skipped. So only its "
            "own output vector is scored against h.",
            target=target,
        )
    return safe.fill(
        "Only a few output vectors are scored against h: that of {target}, and those of the "
        "<i>noise</i>, which is drawn at random: {noise}.",
        target=target,
        noise=safe.words(worked.noise),
    )


def describe_chances(worked: WorkedUpdate) -> Html:
    target = safe.word(worked.target)
    if worked.objective == "softmax":
        return safe.fill(
            "A <i>softmax</i> turns the scores into chances that add up to 100%. The right answer, "
            "{target}, gets {chance}.",
            target=target,
            chance=safe.percent(worked.chances[0]),
        )
    if worked.objective == "negative":
        return safe.fill(
            "Each score becomes the chance that its word really stood here. It should be 100% for "
            "{target}{for_noise}.",
            target=target,
            for_noise=" and 0% for the noise" if worked.noise else "",
        )
    turns = zip(worked.chances, name_turns(worked.tree, worked.example.target), strict=True)
    factors = [f"{safe.percent(chance)} ({turn})" for chance, turn in turns]
    return safe.fill(
        "A node's score gives the chance of ↑, and ↓ gets the rest. So {target} gets "
        "{factors}{product}.",
        target=target,
        factors=" × ".join(factors),
        product=f" = {safe.percent(worked.chances.prod())}" if len(factors) > 1 else "",
    )


def describe_loss(worked: WorkedUpdate) -> Html:
    surprises = " ".join(f"−ln {chance:.3f}" for chance in worked.chances)
    bars = " Each bar is the chance of ↑." if worked.objective == "hierarchical" else ""
    return safe.fill(
        "The <i>loss</i> is the surprise at the right {answers}: {surprises} = {loss:.2f}. Being "
        "sure and right would make it 0.{bars}",
        answers="answer" if len(worked.chances) == 1 else "answers",
        surprises=surprises,
        loss=worked.update.loss,
        bars=bars,
    )


def describe_gradient(worked: WorkedUpdate) -> Html:
    sentence = Html(
        "The errors flow back as the <i>gradient</i>: how fast the loss grows with each number of "
        "h. To learn, we step the other way."
    )
    if len(worked.given) == 1:
        return sentence
    return safe.sentences(sentence, "CBOW gives each given word the whole step, undivided.")


def describe_moves(worked: WorkedUpdate) -> Html:
    moved = (
        f"{safe.count(len(set(worked.given)), 'input row')} and "
        f"{safe.count(len(set(worked.scored)), 'output row')} have moved."
    )
    uses = [*Counter(worked.given).values(), *Counter(worked.scored).values()]
    repeats = f"A row marked ×{max(uses)} moved {safe.times(max(uses))} as far."
    return safe.sentences(moved, repeats if max(uses) > 1 else "", describe_second_try(worked))


def describe_second_try(worked: WorkedUpdate) -> Html:
    losses = worked.update.loss, worked.second_try.loss
    before, after = safe.apart(safe.number, *losses, digits=2)
    if losses[1] > losses[0] and before != after:
        return safe.fill("The step overshot: asked again, the loss is {}, not {}.", after, before)
    if worked.objective != "softmax":
        return safe.fill("Asked again, the loss {}.", safe.change(safe.number, *losses, digits=2))
    chance = worked.second_try.probabilities[worked.example.target]
    return safe.fill(
        "Asked again, the model's chance for {target} {change}.",
        target=safe.word(worked.target),
        change=safe.change(safe.percent, worked.chances[0], chance),
    )
