import csv
from contextlib import redirect_stdout
from io import StringIO

import numpy as np
import pytest
import torch
from torch.nn.functional import scaled_dot_product_attention

from explorer import InputError
from explorer.figures.packing import pack
from explorer.lessons.migration import Opening, migrate
from explorer.text.typed_cells import number_in
from explorer.text.typed_matrices import read_matrix
from explorer.views import spec
from explorer.views.headless import HeadlessPage
from explorer.views.layout import Refusal
from explorer.views.self_attention.own.entries import as_text
from tests.views.harness import claim, says, view

RANDOM = np.random.default_rng(0)
X, WQ, WK, WV, WO = (
    RANDOM.normal(size=shape).round(1) for shape in [(5, 6), (6, 4), (6, 4), (6, 4), (4, 4)]
)
Q, K, V = X @ WQ, X @ WK, X @ WV
GIVEN = {"x": X, "wq": WQ, "wk": WK, "wv": WV}
SCORES = Q @ K.T
CAUSAL = np.tri(5)


def as_texts(parameters):
    return {n: as_text(v) if isinstance(v, np.ndarray) else v for n, v in parameters.items()}


def own(**parameters):
    return view("self-attention", view="own", **as_texts(parameters))


def matrices(figure):
    return {t.name: np.array([row[1:] for row in t.rows()[1:]]) for t in figure.numbers}


def softmax(scores, axis=-1):
    return torch.tensor(scores).softmax(axis).numpy()


@claim("self-attention", "The simplest case")
def test_x_alone_gives_the_textbooks_numbers(figure):
    found = matrices(figure)
    assert found["Scores"][-1].tolist() == [1, 1, 2]
    assert found["Weights"][-1] == pytest.approx([0.2119, 0.2119, 0.5761], abs=5e-5)
    assert found["Output"][-1] == pytest.approx([0.7881, 0.7881], abs=5e-5)
    assert says(figure.notice, "7.3891", "2.7183 + 2.7183 + 7.3891", "0.5761")


@claim("self-attention", "Lengthen a key")
def test_a_longer_key_beats_one_that_points_the_right_way(figure):
    found = matrices(figure)
    assert found["Weights"].argmax() == 1
    assert (found["Scores"] / np.linalg.norm(found["K"], axis=1)).argmax() == 0


@claim("self-attention", "Hide the future")
def test_under_a_causal_mask_the_first_output_is_the_first_value(figure):
    assert figure.panels[2].title == "Output"
    assert matrices(figure)["Output"][0].tolist() == matrices(figure)["V"][0].tolist()


def test_the_largest_exercise_agrees_with_torchs_multi_head_attention():
    x, *weights = (RANDOM.normal(size=(rows, 16)).round(4) / 2 for rows in (12, 16, 16, 16, 16))
    layer = torch.nn.MultiheadAttention(16, 4, bias=False, dtype=torch.float64)
    layer.in_proj_weight.data = torch.tensor(np.hstack(weights[:3]).T)
    layer.out_proj.weight.data = torch.tensor(weights[3].T)
    hidden = torch.ones(12, 12).triu(1).bool()
    output, heads = layer(*[torch.tensor(x)] * 3, attn_mask=hidden, average_attn_weights=False)
    named = dict(zip(("wq", "wk", "wv", "wo"), weights, strict=True))
    found = matrices(own(x=x, **named, heads=4, mask="causal"))
    assert found["Output"] == pytest.approx(output.detach().numpy(), abs=1e-12)
    assert found["Weights, head 3"] == pytest.approx(heads[2].detach().numpy(), abs=1e-12)


@pytest.mark.parametrize(
    ("switches", "options"),
    [
        ({"scale": 0}, {"scale": 1}),
        ({"mask": "causal"}, {"is_causal": True}),
        ({"mask": "cached"}, {"attn_mask": torch.ones(2, 5).tril(3).bool()}),
        ({"mask": "padding", "padded": 2}, {"attn_mask": torch.arange(5)[None] < 3}),
    ],
)
def test_two_queries_on_five_keys_agree_with_torch(switches, options):
    expected = scaled_dot_product_attention(*map(torch.tensor, (Q[:2], K, X)), **options)
    found = matrices(own(q=Q[:2], k=K, v=X, **switches))
    assert found["Output"] == pytest.approx(expected.numpy())


def test_every_frames_csv_file_holds_every_step(tmp_path):
    settings = {**GIVEN, "wo": WO, "heads": 2, "mask": "causal"}
    first = own(**settings)
    every = matrices(first)
    assert {"X", "W_O", "Q", "Masked scores, head 2", "Heads joined", "Output"} <= set(every)
    for step in range(1, len(first.frames)):
        own(**settings, step=step).save(tmp_path / "steps.csv")
        rows = list(csv.reader((tmp_path / "steps.csv").read_text("utf-8-sig").splitlines()))
        for name, matrix in every.items():
            at = rows.index([name]) + 2
            saved = np.array([row[1:] for row in rows[at : at + len(matrix)]], dtype=float)
            assert saved == pytest.approx(matrix, rel=1e-6)


def test_the_chosen_cell_is_worked_out_from_its_row_and_column():
    figure = own(x="1,2;3,-4", wq="5,6;7,8", row=1, column=1, step=1)
    assert [panel.title for panel in figure.panels[:3]] == ["X", "W_Q", "Q"]
    assert "3×6 + (−4)×8 = −14" in figure.notice


def test_the_copies_give_the_same_numbers_again():
    figure = own(**GIVEN, wo=WO, heads=2, mask="causal", decimals=6)
    copies, names = figure.panels[-1], {}
    with redirect_stdout(StringIO()):
        exec("\n".join(copies.numpy), names)
    assert names["output"] == pytest.approx(matrices(figure)["Output"])
    typeset = [[number_in(cell) for cell in row] for row in read_matrix(copies.latex[-1]).cells]
    assert typeset == pytest.approx(names["output"], abs=1e-6)


@pytest.mark.parametrize(
    "turned", [["wq", "wk", "wv"], ["x", "wq", "wk", "wv"], ["x"], ["wk"]], ids=str
)
def test_a_misfit_is_refused_with_both_shapes_and_the_transpose_that_mends_it(turned):
    given = as_texts(GIVEN | {name: GIVEN[name].T for name in turned})
    with pytest.raises(Refusal, match=r"X is \d × \d and W_. is \d × \d") as refused:
        own(**given)
    mended = own(**given | dict(refused.value.message.buttons[0].changes))
    assert matrices(mended)["Output"] == pytest.approx(softmax(SCORES / 2) @ V)


@pytest.mark.parametrize(
    "given",
    [
        {"x": "1,2;3,oops"},
        {"x": "1,2;3,"},
        {"x": "[[1, 2], [3]]"},
        {"x": "1e300"},
        {"x": as_text(np.ones((13, 2)))},
        {"x": as_text(np.ones((2, 17)))},
        {"x": "1,2,3", "heads": "2"},
        {"x": "1,2,3", "wo": "1,2"},
        {"q": "1,2", "k": "1,2;3,4", "v": "1"},
    ],
)
def test_what_cannot_be_worked_is_refused_and_stays_in_its_editor(given):
    with pytest.raises(InputError):
        own(**given)
    page = HeadlessPage({"view": "own", **given})
    figure = spec.load("self-attention").run(page)
    kept = {editor.param: editor.text for editor in figure.panels}
    assert all(kept[name] == text for name, text in given.items() if name != "heads")
    assert set(kept) <= set(pack(figure).params)


@pytest.mark.parametrize(
    ("given", "queries", "keys"),
    [
        ({"x": "1;2", "tokens": "a b"}, ["a", "b"], ["a", "b"]),
        ({"x": "a\t1\nb\t2", "tokens": "c,d"}, ["a", "b"], ["a", "b"]),
        ({"x": "1;2", "tokens": "a"}, ["a", "x2"], ["a", "x2"]),
        ({"q": "1", "k": "1;2", "tokens": "a,b"}, ["q1"], ["a", "b"]),
        ({"q": "1;2", "k": "1;2", "tokens": "a,b", "query_tokens": "c,d"}, ["c", "d"], ["a", "b"]),
    ],
)
def test_tokens_name_the_rows_and_columns(given, queries, keys):
    (headings, *rows), *_ = (t.rows() for t in own(**given).numbers if t.name == "Weights")
    assert ([row[0] for row in rows], headings[1:]) == (queries, keys)


@pytest.mark.parametrize("page", ["transformer", "self-attention"])
def test_a_stored_step_on_the_hand_view_opens_on_the_same_points(page):
    opening = migrate(Opening(page, {"view": "hand", "query": "4,4"}, None), version=2)
    figure = view(opening.page, **opening.parameters)
    assert [panel.kind for panel in figure.panels[:3:2]] == ["movable_plane"] * 2
    assert matrices(figure)["Weights"][0] == pytest.approx([0.5, 0.5, 0], abs=1e-4)
    assert matrices(figure)["Output"][0] == pytest.approx([1.5, 2.5], abs=1e-3)


# Check mine.


@claim("self-attention", "Catch a slip")
def test_weights_from_unscaled_scores_are_caught(figure):
    assert says(figure.notice, "departs", "scale", "not scaled")


RIGHT = softmax(np.where(CAUSAL, SCORES / 2, -np.inf))


def masked(scores):
    return softmax(np.where(CAUSAL, scores, -np.inf))


@pytest.mark.parametrize(
    ("weights", "step", "slip"),
    [
        (masked(SCORES), "scale", "not scaled"),
        (masked(SCORES / 4), "scale", "no square root"),
        (masked(SCORES / 6**0.5), "scale", "width of X"),
        (masked(SCORES.T / 2), "scores", "swapped"),
        (masked(X @ X.T / 6**0.5), "Q, K and V", "itself"),
        (softmax(SCORES / 2), "mask", "ignored"),
        (softmax(SCORES / 2) * CAUSAL, "mask", "after the softmax"),
        (softmax(SCORES / 2 * CAUSAL), "mask", "become 0"),
        (softmax(np.where(CAUSAL, SCORES / 2, -np.inf), axis=0), "softmax", "columns"),
        (SCORES * CAUSAL / (SCORES * CAUSAL).sum(1, keepdims=True), "softmax", "no powers"),
        (softmax(SCORES), "scale", "ignored"),
    ],
)
def test_a_slip_is_named_from_rounded_weights_or_from_the_output_alone(weights, step, slip):
    for mine in ({"my_weights": weights.round(2)}, {"my_output": (weights @ V).round(2)}):
        assert says(own(**GIVEN, mask="causal", **mine).notice, "departs", step, slip)


def test_slips_after_the_weights_are_told_from_those_before():
    def told(output):
        mine = {"my_weights": RIGHT.round(2), "my_output": output.round(2)}
        return own(**GIVEN, wo=WO, mask="causal", **mine).notice

    assert says(told(RIGHT @ V), "weights are right", "departs", "W_O", "not yet")
    assert says(told(RIGHT @ K @ WO), "weights are right", "departs", "mixing", "keys")
    assert says(told(RIGHT @ V @ WO + np.eye(5, 4)[::-1]), "departs", "mixing", "x2", "4")


def test_one_wrong_score_is_traced_to_its_key():
    scores = np.array([[1.0, 2, 0, 1]])
    given = {"q": "1", "k": scores.T, "v": "1;2;3;4", "tokens": "a,b,c,d"}
    notice = own(**given, my_weights=softmax(scores + np.eye(4)[2] * 1.3).round(2)).notice
    assert says(notice, "departs", "scores", "score for c")


def test_right_work_that_is_rounded_at_every_step_is_never_called_wrong():
    random = np.random.default_rng(1)
    for _ in range(15):
        q, k, v = random.integers(-2, 3, size=(3, random.integers(2, 6), 2)) / 1
        powers = np.exp((q @ k.T / 1.41).round(2)).round(3)
        weights = (powers / powers.sum(axis=1, keepdims=True)).round(2)
        percents = ";".join(",".join(f"{weight:.0%}" for weight in row) for row in weights)
        notice = own(q=q, k=k, v=v, my_weights=percents, my_output=(weights @ v).round(2)).notice
        assert says(notice, "weights are right", "output is right"), (q, k, v)


def test_one_row_or_a_few_cells_can_be_checked():
    settings = {**GIVEN, "mask": "causal"}
    assert says(own(**settings, my_weights=RIGHT[3:4].round(3)).notice, "right", "x4")
    assert says(own(**settings, my_output=f",{V[0, 1]:.2f},,;,,,;,,,;,,,;,,,").notice, "right")
    assert says(own(**settings, my_output=(RIGHT @ V).T).notice, "4 × 5", "5 × 4", "transposed")


@pytest.mark.parametrize(
    "seen",
    [
        "1,0,0;1,1,0;0,1,1",
        "tensor([[ True, False, False],\n [ True,  True, False],\n [False,  True,  True]])",
        "[[0., -inf, -inf], [0., 0., -inf], [-1e9, 0., 0.]]",
        r"\begin{bmatrix}0&-\infty&-\infty\\0&0&-\infty\\-\infty&0&0\end{bmatrix}",
    ],
)
def test_a_typed_mask_is_read_as_ones_or_as_what_is_added(seen):
    window = np.tri(3) - np.tri(3, k=-2)
    found = matrices(own(x=X[:3], mask="own", seen=seen))
    scores = np.where(window, X[:3] @ X[:3].T / 6**0.5, -np.inf)
    assert found["Weights"] == pytest.approx(softmax(scores))


@pytest.mark.parametrize("seen", ["1,1;0,0", "1,2;1,1", "1,1,0;1,1,1", "1,-inf;1,1", "1,x;1,1"])
def test_a_mask_that_makes_no_sense_is_refused(seen):
    with pytest.raises(Refusal):
        own(x="1;2", mask="own", seen=seen)


def test_padding_hides_every_last_token_that_is_called_so():
    weights = matrices(own(x=X, tokens="a,pad,b,<pad>,[PAD]", mask="padding"))["Weights"]
    assert (weights[0] > 0).tolist() == [True, True, True, False, False]


def test_a_matrix_for_each_head_is_offered_side_by_side():
    stacks = {n: str(np.stack(np.hsplit(GIVEN[n], 2)).tolist()) for n in ("wq", "wk", "wv")}
    with pytest.raises(Refusal) as refused:
        own(x=X, **stacks)
    mended = own(x=X, **dict(refused.value.message.buttons[0].changes))
    assert matrices(mended)["Output"] == pytest.approx(matrices(own(**GIVEN, heads=2))["Output"])


def test_embeddings_plus_positions_are_added_only_when_asked():
    with pytest.raises(Refusal) as refused:
        own(
            x=r"X = \begin{bmatrix}1&0\\0&1\end{bmatrix} + \begin{bmatrix}0&1\\.84&.54\end{bmatrix}"
        )
    mended = own(**dict(refused.value.message.buttons[0].changes))
    assert matrices(mended)["X"] == pytest.approx(np.array([[1, 1], [0.84, 1.54]]))


def test_an_untouched_mask_grows_with_the_tokens():
    assert matrices(own(x="1;2;3", mask="own", seen="1,1;1,1"))["Mask"].shape == (3, 3)
