import pytest
from hypothesis import given, seed
from hypothesis import strategies as st
from lxml import html

from explorer.lessons import prose
from explorer.lessons.format import lesson_of


def elements(source, problems=None):
    return html.fragment_fromstring(prose.markdown(source, problems).markup, create_parent=True)


def test_bold_lists_links_and_formulas_are_elements():
    found = elements("**Look** at [this](https://example.org/a?b=1&c=2):\n\n- $x_1 < y_1$\n- two")
    assert found.findtext(".//strong") == "Look"
    assert found.xpath("//a/@href") == ["https://example.org/a?b=1&c=2"]
    assert [item.text_content() for item in found.iter("li")] == ["x1<y1", "two"]
    assert len(found.xpath("//math//msub")) == 2


@pytest.mark.parametrize(
    "source",
    [
        "<img src=x onerror=alert(1)> <script>alert(1)</script>",
        "[a](javascript:alert(1)) [b](//elsewhere.example) ![c](https://example.org/c.png)",
        r"$\text{<img src=x onerror=alert(1)>}$ $\text{&lt;script&gt;}$",
        r"$\href{javascript:alert(1)}{x}$ $\style{position:fixed}{x}$ $\class{guide}{x}$",
        '$\\color{" onclick="alert(1)}{x}$',
    ],
)
def test_no_words_become_html_that_acts_or_loads(source):
    for element in elements(source).iter():
        assert element.tag not in ("img", "script")
        assert not {"onerror", "onclick", "style", "class", "src"} & set(element.attrib)
        assert element.get("href", "https://").startswith("https://")


def test_prices_and_blanks_are_no_markup():
    source = "It costs $5 or $6. The water was too ___ to drink, and 2 * 3 * 4 is 24."
    assert prose.markdown(source).markup == source


@pytest.mark.parametrize("source", [r"$\sqrt$", r"$\sofmax(x)$", "$x^$", "[a](example.org)"])
def test_a_faulty_formula_or_link_is_told_of_and_keeps_its_words(source):
    problems = []
    assert elements(source, problems).text_content() in source
    assert len(problems) == 1


@seed(0)
@given(st.text("ab1 .)*_`$\\[]()<>&;#!-+:/\n", max_size=30))
def test_plain_text_reads_the_same_as_markdown(text):
    assert prose.markdown(prose.as_markdown(text)).text.split() == text.split()


def test_the_words_of_earlier_versions_stay_plain():
    fields = {"format_version": 2, "title": "", "step": [{"open": "/", "say": "**a** $b$"}]}
    [step] = lesson_of(fields).steps
    assert prose.words_of(step, step.say).markup == "**a** $b$"
