import pytest

from explorer import InputError, bundled
from explorer.analysis.word_reading import as_counted, as_neural, context_size, read_ending


@pytest.mark.parametrize(("name", "context"), [("ngram", 2), ("feedforward", 8)])
def test_the_ending_is_read_as_the_model_reads_it(name, context):
    model = bundled.model(name)
    text = "Zorb saw a Hippopotamus."
    reading = read_ending(model, text, most=3)
    assert (reading.tokens, reading.total) == (["a", "hippopotamus", "."], 5)
    assert reading.unknown == ["hippopotamus"]
    assert reading.ids == model.encode(text)[-3:]
    assert context_size(model) == context


def test_no_text_is_refused():
    with pytest.raises(InputError, match="nothing to read"):
        read_ending(bundled.model("ngram"), " ", most=3)


@pytest.mark.parametrize("narrow", [context_size, as_neural, as_counted])
def test_a_transformer_is_refused(gpt, narrow):
    with pytest.raises(InputError, match="This needs"):
        narrow(gpt)
