import pytest

from explorer.figures import safe
from explorer.figures.safe import Html
from explorer.lessons import glossary


@pytest.mark.parametrize("term", glossary.TERMS, ids=lambda term: term.name)
def test_each_term_is_marked_with_its_own_meaning_and_the_words_stay_the_same(term):
    sentence = Html(f"See {term.name} here.")
    marked = glossary.marked(sentence, page=next(iter(term.pages), ""))
    assert safe.fill('data-meaning="{}"', term.meaning).markup in marked.markup
    assert marked.text == sentence.text


def test_a_visitors_word_a_quotation_and_a_tag_are_left_alone():
    sentence = safe.fill('<a class="key">{}</a> and “query” and a monkey.', safe.word("value"))
    assert glossary.marked(sentence, "masks") == sentence
