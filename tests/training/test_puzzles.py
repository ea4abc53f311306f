from dataclasses import replace

import numpy as np
import pytest

from explorer import InputError
from explorer.models.block import mlp
from explorer.models.multi_head import multi_head_attention
from explorer.models.weights import by_name
from explorer.operations import layer_norm
from explorer.training.mixture import IGNORED
from explorer.training.puzzle_solver import PuzzleSettings, Solver
from explorer.training.puzzles import CONTEXT, LONGEST_INPUT, PUZZLES, SYMBOLS, batch_of, encode

SMALL = PuzzleSettings("repeat", layers=2, steps=20, width=16)


@pytest.mark.parametrize(
    ("puzzle", "typed", "question", "row"),
    [
        ("reverse", "1 2 2 0", "1220→????", "1220→0221"),
        ("sort", "3,1,3", "313→???", "313→133"),
        ("repeat", "Planet", "planet→??????????", "planet→planetplan"),
        ("repeat", "algorithms", "algorithms→??????????", "algorithms→algorithms"),
        ("lookup", "b7 e1 e b", "b7e1→e?b?", "b7e1→e1b7"),
    ],
)
def test_worked_examples(puzzle, typed, question, row):
    example = PUZZLES[puzzle].solve(PUZZLES[puzzle].read(typed))
    assert (example.question, example.row) == (question, row)


@pytest.mark.parametrize(
    ("puzzle", "typed"),
    [
        *(("reverse", typed) for typed in ["", "12a", "1" * 13, "١٢٣", "1?", "{0}"]),
        ("repeat", "xy7"),
        ("lookup", "z1z"),
        *(("lookup", typed) for typed in ["a1", "a", "a1b", "a1a2a", "1aa", "a12a"]),
    ],
)
def test_an_input_that_is_no_such_puzzle_is_refused_with_an_example(puzzle, typed):
    with pytest.raises(InputError, match="such as"):
        PUZZLES[puzzle].solve(PUZZLES[puzzle].read(typed))


def test_the_longest_inputs_fit_the_network():
    rows = [
        PUZZLES["repeat"].solve("a" * LONGEST_INPUT).row,
        PUZZLES["reverse"].solve("1" * LONGEST_INPUT).row,
        PUZZLES["lookup"].solve("a1".ljust(LONGEST_INPUT, "a")).row,
    ]
    assert max(map(len, rows)) == CONTEXT


@pytest.mark.parametrize("puzzle", PUZZLES.values(), ids=PUZZLES)
def test_a_batch_scores_the_answers_alone_each_at_the_position_before_it(puzzle):
    examples = puzzle.examples(np.random.default_rng(0), 200)
    batch = batch_of(examples)
    for example, ids, targets in zip(examples, batch.ids, batch.targets, strict=True):
        (scored,) = np.nonzero(targets != IGNORED)
        assert targets[scored].tolist() == ids[scored + 1].tolist() == encode(example.answer)
    assert {example.question.index("→") for example in examples} == set(puzzle.lengths)


def test_a_seed_decides_the_weights():
    first, again, other = (by_name(Solver(replace(SMALL, seed=seed)).weights) for seed in (1, 1, 2))
    np.testing.assert_equal(first, again)
    assert not np.array_equal(first["token_table.weight"], other["token_table.weight"])


@pytest.mark.parametrize("causal", [True, False])
def test_the_score_of_a_batch_equals_writing_each_answer(causal):
    solver = Solver(
        PuzzleSettings("lookup", layers=1, steps=30, width=16, rate=0.03, causal=causal)
    )
    list(solver.train())
    examples = [PUZZLES["lookup"].solve(f"a{n}b{m}b") for n in range(10) for m in range(10)]
    examples += PUZZLES["lookup"].examples(np.random.default_rng(0), 50)
    written = [solver.write(example.question)[0] == example.answer for example in examples]
    assert solver.is_right(batch_of(examples)).tolist() == written
    assert 0 < sum(written) < len(written)


@pytest.mark.parametrize("causal", [True, False])
def test_only_without_the_mask_does_a_later_symbol_change_an_earlier_guess(causal):
    solver = Solver(replace(SMALL, causal=causal))
    one, other = solver.predict(np.array([encode("abc→a"), encode("abc→b")]))
    assert np.allclose(one[:-1], other[:-1]) == causal
    assert one.shape == (5, len(SYMBOLS))


def test_without_residuals_each_part_replaces_the_stream():
    solver = Solver(replace(SMALL, residuals=False))
    ids = np.array([encode("abc→a")])
    result = solver.read(solver.weights, ids)
    x = result.embedded
    for block in solver.weights.blocks:
        normed = layer_norm(block.attention_norm, x)
        x = multi_head_attention(block.attention, solver.config, normed, solver.mask(5)).output
        x = mlp(block.mlp, layer_norm(block.mlp_norm, x)).output
    np.testing.assert_allclose(result.output, x)
