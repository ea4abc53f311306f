import re

from explorer import bundled
from explorer.text.reading import read_files
from tests.views.harness import claim, view


@claim("text", "A text too small to learn from")
def test_the_loss_falls_on_a_text_that_is_only_memorised(figure):
    assert bundled.sample("topics").size < 20_000
    cbow, skipgram = re.findall(r"from (\d\.\d+) to (\d\.\d+)", figure.notice)
    assert float(cbow[1]) < float(cbow[0])
    assert float(skipgram[1]) < float(skipgram[0])
    assert "memorising" in figure.notice


@claim("text", "A text large enough")
def test_a_large_text_teaches_a_synonym(figure):
    assert "memorising" not in figure.notice
    for model in ("cbow", "skipgram"):
        on_the_map = view("map", source="stories", method="pca", word="mom", model=model)
        assert "mommy" in dict(on_the_map.panels[0].neighbours)


def test_a_text_too_short_to_train_on_is_counted_and_says_why():
    sam = read_files([("sam.txt", b"I am Sam. Sam I am. I do not like green eggs and ham.")])
    figure = view("text", sam)
    assert figure.tables[0][:2] == [["label", "value"], ["i", 3]]
    assert "it has 14 of the 20 words" in figure.notice
