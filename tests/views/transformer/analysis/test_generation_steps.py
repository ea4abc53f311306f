import pytest

from explorer import InputError, bundled
from explorer.models.sampling import Sampling
from explorer.views.transformer.analysis.generation_steps import generate_steps

PROMPT = "Once upon a time, a little"


def test_the_steps_write_what_the_model_generates(gpt):
    result = generate_steps(gpt, gpt.encode(PROMPT), Sampling(2, 100), seed=3, most=12)
    assert "".join(result.prompt) == PROMPT
    assert "".join(result.written) == gpt.generate(PROMPT, 12, 3, temperature=2, top_k=100)
    assert [step.candidates[step.drawn] for step in result.steps] == result.written


def test_a_steps_probabilities_are_those_of_one_pass_over_the_text_so_far(gpt):
    result = generate_steps(gpt, gpt.encode(PROMPT), Sampling(0), seed=0, most=4)
    guesses = gpt.predict(gpt.trace(PROMPT + "".join(result.written[:3])), 9)[-1].guesses
    assert result.steps[3].probabilities == pytest.approx([p for _, p in guesses], abs=1e-4)


def test_top_k_shares_all_the_chance_among_the_likeliest(gpt):
    (step,) = generate_steps(gpt, gpt.encode(PROMPT), Sampling(1, 3), seed=0, most=1).steps
    kept = step.probabilities[:3]
    assert step.in_the_draw == 3
    assert step.chances == pytest.approx([*kept / kept.sum(), 0, 0, 0, 0, 0, 0], abs=1e-5)


def test_an_encoder_is_refused():
    with pytest.raises(InputError, match="does not continue"):
        generate_steps(bundled.model("tiny-bert"), [1], Sampling(), seed=0, most=1)
