import numpy as np

from explorer.embeddings.settings import choose_settings
from explorer.embeddings.vectors import Vectors
from explorer.embeddings.word2vec import Word2Vec
from explorer.jobs.requests import Outcome
from explorer.operations import unit_rows
from explorer.text.vocabulary import encode
from explorer.views.map.analysis.training_replay import (
    Moment,
    choose_groups,
    count_at_home,
    replay_training,
)


def test_groups_are_the_families_and_the_followed_word_heads_the_first():
    families = np.arange(30) % 5
    noise = np.random.default_rng(0).normal(scale=0.05, size=(30, 8))
    vectors = Vectors([f"w{row}" for row in range(30)], np.eye(8)[families] + noise)
    groups = choose_groups(vectors, "w17")
    assert groups[0, 0] == 17
    assert sorted(groups.ravel()) == list(range(30))
    assert all(len(set(families[group])) == 1 for group in groups)


def test_a_word_is_at_home_if_its_nearest_is_in_its_group():
    moment = Moment(1, np.zeros((4, 2)), nearest=np.array([1, 2, 3, 2]), cosines=np.ones(4))
    assert count_at_home(moment, group_size=2) == 3


def test_a_replay_starts_from_the_untrained_table_and_ends_with_the_topics_apart():
    rng = np.random.default_rng(0)
    topics = [list("abcd"), list("wxyz")]
    text = encode([rng.choice(topics[line % 2], 8).tolist() for line in range(200)])
    settings = choose_settings(len(text.ids), "skipgram", epochs=5)
    groups = np.array([[text.words.index(word) for word in topic] for topic in topics])
    moments = Outcome.on_the_spot(lambda: replay_training(text, settings, groups=groups)).result

    done = [moment.done for moment in moments]
    assert done == sorted(set(done))
    assert (done[0], done[-1]) == (0, 1)
    untrained = unit_rows(Word2Vec(text, settings).inputs[groups.ravel()])
    second_largest = np.sort(untrained @ untrained.T)[:, -2]
    np.testing.assert_allclose(moments[0].cosines, second_largest, atol=1e-6)
    assert count_at_home(moments[0], group_size=4) < count_at_home(moments[-1], group_size=4) == 8
