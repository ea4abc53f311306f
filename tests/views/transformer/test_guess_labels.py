import pytest

from tests.views.harness import view


@pytest.mark.parametrize(
    ("page", "parameters"),
    [
        ("transformer", {"view": "generate", "step": 1}),
        ("transformer", {"view": "layers", "token": 5}),
        ("transformer", {"view": "inside", "token": 5, "step": 3}),
    ],
)
def test_a_guess_that_ends_a_russian_letter_is_shown_as_that_letter(page, parameters):
    shown = str(view(page, text="Привет", **parameters).tables)
    assert any(f"⋯{letter}" in shown for letter in "аеио")
    assert "\\x" not in shown
