import re

from tests.views.harness import claim, view


@claim("counts", "A word that is everywhere")
def test_a_word_in_every_document_weighs_one(figure):
    assert re.search(
        r"the occurs .* in 12 of the 12 documents, so each use weighs 1.00", figure.notice
    )


@claim("counts", "From counts to PPMI")
def test_the_commonest_words_row_fades_under_ppmi(figure):
    ppmi = figure.panels[0].values
    counts = view("counts", **{**figure.settings, "measure": "counts"}).panels[0].values
    assert figure.panels[0].rows.labels[0] == "the"
    assert counts[0].mean() > counts.mean()
    assert ppmi[0].mean() < 0.6 * ppmi.mean()


@claim("counts", "Find the recipe")
def test_flour_and_oven_find_baking(figure):
    assert figure.panels[1].labels[0] == "baking"
