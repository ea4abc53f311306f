"""Calling a student's attention in the way that it was written to be called."""

import inspect
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from explorer.errors import InputError

SIGNATURE = "function(query, key, value, mask)"
ENDING = r"(_?(states?|layer|matrix|mat|vectors?|vecs?|tensor|heads?|input|in|proj))?_?"
ROLES = {
    "query": re.compile(rf"(x_?)?(qs?|query|queries){ENDING}", re.IGNORECASE),
    "key": re.compile(rf"(x_?)?(ks?|keys?){ENDING}", re.IGNORECASE),
    "value": re.compile(rf"(x_?)?(vs?|vals?|values?){ENDING}", re.IGNORECASE),
    "mask": re.compile(r"m|.*mask.*", re.IGNORECASE),
}
WIDTH = re.compile(r"d|d_?k|d_?head|head_?(dim|size)|(key|k)_?dim|dim_?k", re.IGNORECASE)
SCALE = re.compile(r".*(scal|temperature|sqrt).*", re.IGNORECASE)
WIDEST = 512
DROPOUT = re.compile(r".*drop.*", re.IGNORECASE)

Attention = Callable[..., Any]
Parameter = inspect.Parameter


def in_our_order(function: Attention) -> Attention:
    """The same function, taking (query, key, value, mask) whatever its own arguments' order."""
    if inspect.isclass(function):
        raise InputError(f"Give a {SIGNATURE}, or a module that is made: {function.__name__}().")
    try:
        signature = inspect.signature(getattr(function, "forward", function))
    except ValueError:
        return function  # A built-in function has no signature to read.
    except TypeError as error:
        raise InputError(f"Give a {SIGNATURE}, and do not call it yourself: {error}.") from error
    kinds = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
    named = [each for each in signature.parameters.values() if each.kind not in kinds]
    roles = _roles(named)
    if len(roles) < len(ROLES) and len(named) < len(signature.parameters):
        return function  # Its *args take the rest.
    if missing := [role for role in ROLES if role not in roles.values()]:
        raise InputError(f"Give a {SIGNATURE}. This one has no argument for the {missing[0]}.")
    for each in named:
        if each.default is each.empty and each.name not in roles and not _is_known(each):
            raise InputError(
                f"Give a {SIGNATURE}. This one needs {each.name} too: give that a default."
            )

    def call(*arrays: Any) -> object:
        given = dict(zip(ROLES, arrays, strict=True))
        bound = signature.bind_partial()
        for each in named:
            role = roles.get(each.name)
            bound.arguments[each.name] = given[role] if role else _setting(each, arrays[0])
        return function(*bound.args, **bound.kwargs)

    return call


def _roles(parameters: list[Parameter]) -> dict[str, str]:
    """By name where a name tells, and then in order. A mask for padding is only a second choice."""
    roles: dict[str, str] = {}
    for role, pattern in ROLES.items():
        names = [
            each.name for each in parameters if _is_array(each) and pattern.fullmatch(each.name)
        ]
        if names:
            roles[min(names, key=lambda name: "pad" in name)] = role
    free = (each.name for each in parameters if _is_array(each) and each.name not in roles)
    unnamed = [role for role in ROLES if role not in roles.values()]
    return roles | dict(zip(list(free), unnamed, strict=False))


def _is_array(parameter: Parameter) -> bool:
    return not _is_known(parameter) and not isinstance(parameter.default, int | float)


def _is_known(parameter: Parameter) -> bool:
    if WIDTH.fullmatch(parameter.name):
        return parameter.name != "d" or parameter.annotation is int
    return bool(DROPOUT.fullmatch(parameter.name))


def _setting(parameter: Parameter, query: Any) -> object:  # noqa: ANN401
    """What a further argument is given: the width of a query, no dropout, or else its default."""
    default = parameter.default
    if WIDTH.fullmatch(parameter.name) and default is not None:
        return query.shape[-1]
    if DROPOUT.fullmatch(parameter.name):
        is_rate = isinstance(default, float) or parameter.name.endswith(("_p", "prob", "rate"))
        if is_rate or default is parameter.empty:
            return 0.0 if is_rate else None
    return default


def fixed_width(function: Attention) -> int | None:
    """The d_head that a module was made for, if it has kept that or its square root."""
    module = getattr(function, "__self__", function)
    kept = getattr(module, "__dict__", {}).items()
    numbers = {name: value for name, value in kept if isinstance(value, int | float) and value > 0}
    widths = [float(value) for name, value in numbers.items() if WIDTH.fullmatch(name)]
    scales = [float(value) for name, value in numbers.items() if SCALE.fullmatch(name)]
    widths += [max(scale, 1 / scale) ** 2 for scale in scales]
    return next((round(width) for width in widths if 2 <= width <= WIDEST), None)


@contextmanager
def without_dropout(function: Attention) -> Iterator[None]:
    """A module is tried in evaluation mode, and each of its parts then gets its own mode back."""
    module = getattr(function, "__self__", function)
    parts = list(module.modules()) if hasattr(module, "modules") else []
    modes = [part.training for part in parts]
    for part in parts:
        part.training = False
    try:
        yield
    finally:
        for part, mode in zip(parts, modes, strict=True):
            part.training = mode


def results_of(returned: Any) -> list[Any]:  # noqa: ANN401
    """The arrays in what was returned: one, or those of a tuple or a dictionary."""
    parts = tuple(returned.values()) if isinstance(returned, Mapping) else returned
    is_pair = isinstance(parts, list) and len(parts) == 2 and hasattr(parts[0], "shape")
    parts = parts if isinstance(parts, tuple) or is_pair else [parts]
    return [part for part in parts if part is not None]
