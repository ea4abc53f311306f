import numpy as np
import pytest
from scipy.special import softmax

from explorer import InputError, bundled
from explorer.analysis.decoding_steps import Translation, read_decoding, read_translation

SENTENCE = "She bought a red car."


@pytest.mark.parametrize(("name", "head"), [("bahdanau", (0, 0)), ("translator", (1, 2))])
def test_each_row_holds_the_scores_and_weights_behind_one_token(name, head):
    model = bundled.model(name)
    trace = model.trace(SENTENCE)
    decoding = read_decoding(model, trace, *head)
    assert "".join(decoding.written) == "Elle a acheté une voiture rouge.<end>"
    assert [guesses[0][0] for guesses in decoding.candidates] == decoding.written
    np.testing.assert_allclose(softmax(decoding.scores, axis=1), decoding.weights, atol=1e-5)
    back = [token for step, token in enumerate(decoding.written) if decoding.goes_back(step)]
    assert " rouge" in back
    assert " voiture" not in back


def test_a_translator_without_attention_is_refused():
    model = bundled.model("bahdanau-no-attention")
    with pytest.raises(InputError, match="no attention"):
        read_decoding(model, model.trace(SENTENCE))


def test_a_translation_is_read_as_text_and_knows_whether_it_ended():
    model = bundled.model("bahdanau")

    def translate(text):
        ids = model.frame(model.encode(text))
        return read_translation(model, ids, model.trace_ids(ids))

    assert translate(SENTENCE) == Translation(SENTENCE, model.translate(SENTENCE), has_ended=True)
    assert not translate("a " * 20).has_ended
