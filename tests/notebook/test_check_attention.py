"""check_attention on functions that are right in different ways, and wrong in known ones."""

import math
from functools import partial, wraps

import numpy as np
import pytest
import torch
from torch.nn.functional import scaled_dot_product_attention

from explorer import InputError, check_attention


def hide(scores, mask):
    return scores.masked_fill(~mask, -math.inf)


def attention(*, divisor=lambda q: q.shape[-1] ** 0.5, before=hide, axis=-1, after=lambda w, m: w):
    def function(query, key, value, mask):
        scores = before(query @ key.transpose(-2, -1) / divisor(query), mask)
        return after(scores.softmax(dim=axis), mask) @ value

    return function


def in_numpy(query, key, value, mask):
    scores = query @ key.transpose(0, 1, 3, 2) / np.sqrt(query.shape[-1])
    powers = np.exp(scores) * mask
    weights = powers / powers.sum(axis=-1, keepdims=True)
    return weights @ value, weights


def in_place(query, key, value, mask):
    query /= math.sqrt(query.shape[-1])
    return hide(torch.einsum("bhqd,bhkd->bhqk", query, key), mask).softmax(-1) @ value


def named_in_another_order(key, value, query, mask):
    return attention()(query, key, value, mask)


def with_settings(q, k, v, /, d_k, dropout_p=0.5, *, attn_mask):
    weights = hide(q @ k.mT / d_k**0.5, attn_mask).softmax(-1)
    return torch.nn.functional.dropout(weights, dropout_p) @ v


def with_two_masks(query, key, value, key_padding_mask=None, dropout=None, attn_mask=None):
    return attention()(query, key, value, attn_mask)


@wraps(named_in_another_order)
def decorated(*args, **kwargs):
    return named_in_another_order(*args, **kwargs)


def for_one_head(q, k, v, m):
    powers = np.where(m, np.exp(np.dot(q, k.T) / np.sqrt(k.shape[1])), 0)
    weights = powers / powers.sum(axis=1, keepdims=True)
    return weights.dot(v), weights


def with_every_step(q, k, v, m):
    scores = q @ k.mT / q.shape[-1] ** 0.5
    weights = hide(scores, m).softmax(-1)
    return {"scores": scores, "weights": weights, "output": weights @ v}


def with_heads_last(q, k, v, m):
    weights = hide(torch.einsum("bqhd,bkhd->bhqk", q, k) / q.shape[-1] ** 0.5, m).softmax(-1)
    return torch.einsum("bhqk,bkhd->bqhd", weights, v), weights


def logarithm(weights, _mask):
    return weights.log().clamp(-1e9)


def unmasked(scores, _mask):
    return scores


@pytest.mark.parametrize(
    "function",
    [
        attention(),
        attention(before=lambda s, m: s + (~m) * -1e4),
        attention(before=unmasked, after=lambda w, m: w * m / (w * m).sum(-1, keepdim=True)),
        lambda q, k, v, m: attention()(q.half(), k.half(), v.half(), m),
        lambda q, k, v, m: attention()(q.double().requires_grad_(), k.double(), v.double(), m),
        lambda q, k, v, m: attention()(q.bfloat16(), k.bfloat16(), v.bfloat16(), m),
        scaled_dot_product_attention,
        in_numpy,
        in_place,
        named_in_another_order,
        with_settings,
        with_two_masks,
        decorated,
        partial(with_settings, dropout_p=0.1),
        for_one_head,
        with_every_step,
        with_heads_last,
        lambda q, k, v, m: with_heads_last(q, k, v, m[:, None, None]),
        attention(before=lambda s, m: hide(s, m[:, None, None, :])),
        attention(before=lambda s, m: s - 1e9 * (1 - m)),
        attention(before=lambda s, m: hide(s, m.unsqueeze(1))),
        lambda q, k, v, m: torch.bmm(hide(q @ k.mT / q.size(2) ** 0.5, m).softmax(2), v),
        lambda q, k, v, m: attention()(q, k, v, m).view(q.shape),
    ],
)
def test_a_right_function_passes_however_it_is_written(function):
    report = check_attention(function)
    assert (report.ok, report.problems) == (True, [])
    yours, right = (np.nan_to_num(panel.values) for panel in report.figure.panels)
    assert yours == pytest.approx(right, abs=0.015)


@pytest.mark.parametrize(
    ("function", "named"),
    [
        (attention(divisor=lambda q: 1), "are not scaled"),
        (attention(divisor=lambda q: q.shape[-1]), "no square root"),
        (attention(divisor=lambda q: (q.shape[1] * q.shape[-1]) ** 0.5), "√d_model"),
        (attention(divisor=lambda q: q.shape[-2] ** 0.5), "number of positions"),
        (attention(divisor=lambda q: 512**0.5), "about √512"),
        (lambda q, k, v, m: attention(divisor=lambda _: v.size(-1) ** 0.5)(q, k, v, m), "values"),
        (lambda q, k, v, m: hide(q @ k.T, m).softmax(1) @ v, "are not scaled"),
        (attention(after=lambda w, m: torch.nn.functional.dropout(w, 0.1)), "dropout"),
        (attention(before=lambda s, m: s.masked_fill(~m, -10)), "a little weight"),
        (attention(before=lambda s, m: s - 10 * ~m), "a little weight"),
        (attention(before=lambda s, m: s * m[:, None, None, :]), "multiplied into"),
        (lambda q, k, v, m: with_heads_last(q * q.shape[-1] ** 0.5, k, v, m), "are not scaled"),
        (attention(axis=-2), "over the queries"),
        (attention(axis=1, before=lambda s, m: s.masked_fill(~m, -1e9)), "over the heads"),
        (attention(axis=1), "over the heads"),
        (attention(axis=0), "over the batch"),
        (attention(before=unmasked, after=lambda w, m: w * m), "after the softmax"),
        (attention(before=unmasked, after=hide), "after the softmax"),
        (attention(before=unmasked, after=lambda w, m: w.masked_fill(~m, -1e9)), "after the soft"),
        (attention(before=unmasked, after=lambda w, m: w * ~m), "softmax. The mask is inverted"),
        (attention(before=lambda s, m: hide(s, ~m)), "inverted"),
        (attention(before=lambda s, m: s.masked_fill(~m, 1e9)), "large positive"),
        (attention(divisor=lambda q: 1, after=lambda w, m: w / 8**0.5), "scaling comes after"),
        (attention(divisor=lambda q: (q.shape[-1] + 1) ** 0.5), "about √9"),
        (attention(after=lambda w, m: w.mT), "weights are transposed"),
        (attention(before=lambda s, m: hide(s, m).clamp(-1e9), after=logarithm), "no common"),
        (lambda q, k, v, m: attention()(q, k, k, m), "mix the keys"),
        (lambda q, k, v, m: in_numpy(q.transpose(0, 1, 2, 3), k, v, m)[1] @ m[0, :2], "further"),
        (attention(before=lambda s, m: s * m), "multiplied into"),
        (attention(before=lambda s, m: s + m), "as 1 and 0"),
        (attention(before=unmasked), "is ignored, so"),
        (attention(before=lambda s, m: hide(s, torch.ones_like(m).tril())), "always used"),
        (attention(before=lambda s, m: s + (~m) * -math.inf), "NaN"),
        (lambda q, k, v, m: attention()(q, v, k, m), "keys and the values are swapped"),
        (lambda q, k, v, m: attention()(k, q, v, m), "queries and the keys are swapped"),
        (lambda q, k, v, m: attention()(q, k, v, m) + 1, "no common mistake"),
        (lambda q, k, v, m: (attention()(q, k, v, m), q @ k.mT), "not the weights"),
        (lambda q, k, v, m: q @ k.mT, r"should be (2, 3, 5, 8)"),
        (lambda q, k, v, m: None, "returns None"),
        (lambda q, k, v, m: q @ k, "raised RuntimeError"),
    ],
)
def test_one_mistake_is_named_and_nothing_else(function, named):
    report = check_attention(function)
    (problem,) = report.problems
    assert named in problem
    assert not report.ok
    assert report._repr_html_().startswith("<iframe")


def test_several_mistakes_are_all_named():
    function = attention(divisor=lambda q: 1, before=lambda s, m: s * m, axis=-2)
    scaling, mask, axis = check_attention(function).problems
    assert "not scaled" in scaling
    assert "multiplied" in mask
    assert "wrong axis" in axis


def test_the_picture_has_the_students_own_weights_though_only_the_output_is_returned():
    yours, right = check_attention(attention(before=unmasked)).figure.panels
    assert (yours.values > 0).all()
    assert np.isnan(right.values[0, 1:]).all()


@pytest.mark.parametrize(
    "given",
    [
        torch.ones(2),
        torch.nn.Identity,
        lambda query, key, value: value,
        lambda q, k, v, causal=False: v,
        lambda q, k, v, mask, heads: v,
    ],
)
def test_what_is_no_such_function_is_refused(given):
    with pytest.raises(InputError, match=r"function\(query, key, value, mask\)"):
        check_attention(given)


def test_a_module_is_tried_without_dropout_and_gets_its_modes_back():
    class Attention(torch.nn.Module):
        def __init__(self):
            super().__init__()
            self.dropout = torch.nn.Dropout(0.1)
            self.frozen = torch.nn.Dropout(0.1).eval()

        def forward(self, key, query, value, mask):
            return attention(after=lambda w, _: self.dropout(w))(query, key, value, mask)

    module = Attention()
    assert check_attention(module).ok
    assert check_attention(module.forward).ok
    assert [part.training for part in module.modules()] == [True, True, False]


def test_a_module_with_projections_is_told_which_step_to_give():
    (problem,) = check_attention(torch.nn.MultiheadAttention(8, 2)).problems
    assert "learned weights" in problem


@pytest.mark.parametrize(
    ("before", "user"),
    [
        (lambda s, m: s.masked_fill(m, -math.inf), "nn.MultiheadAttention"),
        (lambda s, m: s + m * -1e9, "nn.MultiheadAttention"),
        (lambda s, m: s + m, "transformers"),
        (lambda s, m: s.masked_fill(m.isinf(), -1e9), "transformers"),
    ],
)
def test_a_function_that_is_right_under_another_convention_is_told_so(before, user):
    (problem,) = check_attention(attention(before=before)).problems
    assert "is right under" in problem
    assert user in problem
    unscaled = check_attention(attention(before=before, divisor=lambda q: 1)).problems
    assert "not scaled" in unscaled[0]
    assert "is right under" not in " ".join(unscaled)


@pytest.mark.parametrize(
    ("name", "kept", "divisor", "is_right"),
    [
        ("d_k", 64, 8, True),
        ("temperature", 8.0, 8, True),
        ("scale", 0.125, 8, True),
        ("d_k", 64, 64, False),
        ("d_model", 64, 8, False),
    ],
)
def test_a_module_is_given_the_width_that_it_was_made_for(name, kept, divisor, is_right):
    module = torch.nn.Module()
    module.forward = attention(divisor=lambda q: divisor)
    setattr(module, name, kept)
    assert check_attention(module).ok == is_right
