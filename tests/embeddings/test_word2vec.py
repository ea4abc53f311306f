from dataclasses import asdict
from types import SimpleNamespace

import numpy as np
import pytest

from explorer import InputError, train_word2vec
from explorer.cards import Card, find_folder
from explorer.embeddings.settings import choose_settings
from explorer.embeddings.word2vec import Word2Vec, keep_probabilities, noise_table
from explorer.text.reading import read_files
from explorer.text.vocabulary import encode
from explorer.training import word_vectors


def test_subsampling_follows_the_formula():
    keep = keep_probabilities(np.array([9_900, 99, 1]), t=1e-3)
    assert keep.tolist() == pytest.approx([0.032792, 0.418831, 1], abs=1e-6)


def test_noise_is_drawn_by_count_to_the_three_quarters():
    table = noise_table(np.array([81, 16, 1]))
    assert np.bincount(table) / len(table) == pytest.approx([27 / 36, 8 / 36, 1 / 36], abs=1e-4)


def test_inputs_start_small_and_outputs_at_zero(two_topics):
    model = Word2Vec(encode(two_topics.sentences), choose_settings(1, "cbow", dim=50))
    assert 0.009 < np.abs(model.inputs).max() <= 0.5 / 50
    assert not model.outputs.any()


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("architecture", ["cbow", "skipgram"])
def test_words_in_the_same_company_become_neighbours(two_topics, topics, architecture, threads):
    vectors = train_word2vec(two_topics, architecture, dim=20, epochs=15, threads=threads)
    for first, *others in topics.values():
        assert set(dict(vectors.neighbours(first, 4))) == set(others)


@pytest.mark.parametrize("architecture", ["cbow", "skipgram"])
def test_similarities_agree_with_gensims(two_topics, topics, architecture):
    from gensim.models import Word2Vec as Gensim

    ours = train_word2vec(two_topics, architecture, dim=20, epochs=20, subsample=0)
    skip = architecture == "skipgram"
    theirs = Gensim(
        two_topics.sentences, vector_size=20, epochs=20, sample=0, sg=skip, workers=1,
        alpha=0.025 if skip else 0.05,
    ).wv  # fmt: skip
    unit = np.array([theirs.get_vector(word, norm=True) for word in ours.words])
    # Not closer, because gensim skips scores beyond ±6, and this toy text soon has many.
    pairs = np.triu_indices(len(ours), 1)
    assert np.corrcoef(ours.cosines(ours.words)[pairs], (unit @ unit.T)[pairs])[0, 1] > 0.75
    for word in (words[0] for words in topics.values()):
        assert set(dict(ours.neighbours(word, 4))) == set(dict(theirs.most_similar(word, topn=4)))


def test_one_thread_repeats_for_a_seed(two_topics):
    first, again, other = (train_word2vec(two_topics, epochs=1, seed=s).matrix for s in (3, 3, 4))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_progress_runs_to_the_end_and_the_loss_falls(two_topics):
    model = Word2Vec(encode(two_topics.sentences), choose_settings(30_000, "cbow", epochs=5))
    history = list(model.train())
    assert history[-1].done == 1
    assert history[-1].loss < history[0].loss


def test_a_shorter_text_is_read_more_often_and_thinned_less():
    paragraph, novel, library = (choose_settings(n, "cbow") for n in (200, 120_000, 30_000_000))
    assert paragraph.epochs > novel.epochs > library.epochs
    assert (paragraph.subsample, novel.subsample, library.subsample) == (0, 1e-2, 1e-4)
    assert (paragraph.min_count, novel.min_count) == (1, 5)


@pytest.mark.parametrize(
    ("architecture", "short", "long"),
    [("cbow", 0.05, 0.075), ("skipgram", 0.025, 0.06), ("fasttext", 0.05, 0.05)],
)
def test_the_rate_follows_the_texts_size_unless_it_is_given(architecture, short, long):
    assert choose_settings(199_999, architecture).rate == short
    assert choose_settings(200_000, architecture).rate == long
    assert choose_settings(200_000, architecture, rate=0.01).rate == 0.01


def test_fasttext_reads_millions_of_words_more_gently_unless_the_epochs_are_given():
    def plan(size, architecture="fasttext", **given):
        settings = choose_settings(size, architecture, **given)
        return settings.epochs, settings.rate

    assert (plan(1_999_999), plan(2_000_000)) == ((5, 0.05), (8, 0.025))
    assert (plan(3_000_000, epochs=2), plan(3_000_000, rate=0.1)) == ((2, 0.05), (8, 0.1))
    assert plan(3_000_000, "skipgram") == (5, 0.06)


def test_fasttext_finds_a_misspelt_word_by_ngrams_that_no_other_word_has():
    vectors = train_word2vec([["walrus", "swims"], ["oyster", "sleeps"]] * 50, "fasttext", dim=8)
    assert vectors.neighbours("walruss", 1)[0][0] == "walrus"


@pytest.mark.parametrize("name", ["cbow", "skipgram", "fasttext"])
def test_the_recipes_keep_the_settings_of_the_shipped_vectors(name):
    card = Card.load(find_folder(name))
    text = SimpleNamespace(ids=range(card.training["tokens"]))
    settings = word_vectors.settings_of(name, text, word_vectors.recipe_of(name), card.seed)
    assert asdict(settings) == card.config


@pytest.mark.parametrize("text", [b"word", b"word word word", b"One.\nTwo.\nThree."])
def test_a_text_with_no_pair_of_words_is_too_short(text):
    with pytest.raises(InputError, match="too short"):
        train_word2vec(read_files([("a", text)]))


@pytest.mark.parametrize(
    "option",
    [
        {"architecture": "glove"},
        {"objective": "magic"},
        {"dim": 0},
        {"window": 2.5},
        {"epochs": -1},
        {"subsample": 2},
        {"seed": -1},
        {"threads": 0},
        {"rate": float("nan")},
    ],
    ids=str,
)
def test_a_bad_setting_is_named(two_topics, option):
    with pytest.raises(InputError, match=next(iter(option))):
        train_word2vec(two_topics, **option)
