import numpy as np
import pytest

from explorer import bundled
from explorer.models import sampled_gradients
from explorer.models.output_layers import Hierarchical
from explorer.text.trees import huffman
from explorer.views.softmax.analysis.softmax_shortcuts import (
    UNIFORM,
    build_layers,
    exact_variance,
    find_touched_rows,
    measure_sampling,
    token_counts,
    words_left,
)


@pytest.fixture(scope="module")
def ngram():
    return bundled.model("ngram")


def test_both_word_models_number_their_words_alike(ngram):
    assert ngram.words == bundled.model("feedforward").words


@pytest.mark.parametrize(("target", "on_the_short_list"), [(10, 10), (1500, 500)])
def test_each_objective_touches_its_own_share_of_rows(ngram, target, on_the_short_list):
    touched = find_touched_rows(build_layers(ngram), target, seed=0)
    assert (len(touched["full"].rows), len(touched["shortlist"].rows)) == (2000, 501)
    assert touched["shortlist"].own_row == on_the_short_list
    assert len(touched["balanced"].rows) in (10, 11)
    path = huffman(token_counts(ngram).tolist()).path(target)
    assert touched["huffman"].rows == sorted(node for node, _ in path)
    assert (touched["huffman"].table_size, touched["huffman"].own_row) == (1999, None)
    assert touched["sampled"] == touched["nce"] == touched["negative"]
    assert target in touched["sampled"].rows
    assert len(touched["sampled"].rows) + touched["sampled"].repeats == 51


def test_each_question_leaves_fewer_words():
    tree = Hierarchical(huffman([5, 2, 1, 1]))
    assert [words_left(tree, word) for word in range(4)] == [[1], [3, 1], [3, 2, 1], [3, 2, 1]]


@pytest.mark.parametrize("target", [3, 10, 1500])
def test_the_words_left_are_those_whose_paths_begin_alike(ngram, target):
    tree = huffman(token_counts(ngram).tolist())
    paths = [tree.path(word) for word in range(tree.words)]
    own = paths[target]
    alike = [sum(path[:n] == own[:n] for path in paths) for n in range(1, len(own) + 1)]
    assert words_left(Hierarchical(tree), target) == alike
    assert alike[-1] == 1


def test_one_normalised_draw_estimates_the_proposal_itself(ngram):
    network = bundled.model("feedforward")
    ids = network.encode("Once upon a")
    errors = measure_sampling(network, ngram, ids, normalise=True)
    distance = np.linalg.norm(np.exp(network.next_word(ids)) - 1 / 2000)
    assert errors.by_proposal[UNIFORM][1].bias == pytest.approx(distance, abs=0.02)
    assert errors.steadiest(30) == "The trigram model"


def test_the_formula_for_the_variance_agrees_with_many_trials():
    p = np.array([0.7, 0.2, 0.1])
    q = np.array([0.1, 0.3, 0.6])
    measured = sampled_gradients.measure(p, q, 5, normalise=False, trials=50_000)
    assert exact_variance(p, q, 5) == pytest.approx(measured.variance, rel=0.03)
