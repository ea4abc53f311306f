"""Each stand-in that is plain Python, against the package that it stands in for."""

import ast
import importlib.util
import json
import shutil
import sys
from importlib import import_module

import clevercsv
import numpy as np
import pytest
import regex
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer import locations
from explorer.site.stand_in_data import STAND_INS, character_ranges, split_tensors

RANGES = character_ranges()


def load(path):
    """Under a name of its own, so that the real package stays in its place."""
    spec = importlib.util.spec_from_file_location(f"stand_in_{path.parent.name}_{path.stem}", path)
    sys.modules[spec.name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def patterns_in_the_source():
    for path in sorted(locations.PACKAGE.rglob("*.py")):
        source = path.read_text(encoding="utf-8")
        if "import regex" not in source or "site" in path.relative_to(locations.PACKAGE).parts:
            continue
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Call) and regex.fullmatch(
                r"regex\.\w+", ast.unparse(node.func)
            ):
                flags = regex.VERBOSE if "regex.VERBOSE" in ast.unparse(node) else 0
                yield node.func.attr, ast.literal_eval(node.args[0]), flags


USES = [use for use in patterns_in_the_source() if r"\X" not in use[1]]


def characters_for(pattern):
    """Any at all, those that the pattern spells, and those at the edges of its classes."""
    named = [name for name in RANGES if name in pattern] + [r"\w"]
    kinds = [st.characters(exclude_categories=()), st.sampled_from([*pattern, *" \n'’sa1"])]
    kinds.append(st.sampled_from("\u200b\u200c\u200d\ufe0f\u2010\u0301\x1c"))
    for name in named:
        edges = {at for low, high in RANGES[name] for at in (low - 1, low, high, high + 1)}
        kinds.append(st.sampled_from(sorted(edges - {-1, sys.maxunicode + 1})).map(chr))
    return st.one_of(kinds)


@pytest.fixture(scope="module")
def our_regex(tmp_path_factory):
    folder = tmp_path_factory.mktemp("regex")
    (folder / "regex_ranges.json").write_text(json.dumps(RANGES))
    shutil.copy(STAND_INS / "regex.py", folder)
    return load(folder / "regex.py")


def matches(module, pattern, flags, text):
    return [(each.span(), each.groups()) for each in module.compile(pattern, flags).finditer(text)]


@pytest.mark.parametrize(("function", "pattern", "flags"), USES)
def test_every_pattern_in_the_source_matches_alike(our_regex, function, pattern, flags):
    assert hasattr(our_regex, function)
    runs = st.tuples(characters_for(pattern), st.sampled_from([1, 1, 1, 2, 45]))

    @settings(max_examples=25)
    @given(st.lists(runs, min_size=10, max_size=30))
    def check(runs):
        text = "".join(character * times for character, times in runs)
        for each in (text, text.encode("ascii", errors="ignore").decode()):
            assert matches(our_regex, pattern, flags, each) == matches(regex, pattern, flags, each)

    check()


@pytest.mark.parametrize("pattern", [r"\p{L}+", r"[^\s\p{M}\p{N}]+", r"\W+", r"\d+", r"\b"])
def test_a_class_has_the_same_members_in_all_of_unicode(our_regex, pattern):
    assigned = [*range(0x3_4000), *range(0xE_0000, 0xE_0200), sys.maxunicode]
    text = "".join(map(chr, assigned))
    assert matches(our_regex, pattern, 0, text) == matches(regex, pattern, 0, text)


def test_what_re_cannot_do_is_refused_when_used_and_not_when_imported(our_regex):
    pattern = our_regex.compile(r"\X")
    with pytest.raises(ModuleNotFoundError):
        pattern.findall("é")


@pytest.fixture(scope="module")
def our_safetensors():
    package = load(STAND_INS / "safetensors" / "__init__.py")
    import_module(f"{package.__name__}.numpy")
    return package


@pytest.mark.parametrize("path", sorted(locations.PRETRAINED.rglob("*.safetensors")), ids=str)
def test_every_bundled_file_of_tensors_is_read_alike(our_safetensors, path, tmp_path):
    for name, content in split_tensors(path).items():
        (tmp_path / name).write_bytes(content)
    ours = our_safetensors.numpy.load_file(tmp_path / path.name)
    real = safetensors.numpy.load_file(path)
    assert ours.keys() == real.keys()
    for name, array in real.items():
        assert ours[name].dtype == array.dtype
        assert np.array_equal(ours[name], array, equal_nan=array.dtype.kind == "f")


def test_one_table_of_vectors_is_read_without_the_other(our_safetensors, tmp_path):
    files = split_tensors(locations.PRETRAINED / "cbow" / "weights.safetensors")
    del files["weights.safetensors.outputs"]
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    with our_safetensors.safe_open(tmp_path / "weights.safetensors", "numpy") as weights:
        assert weights.get_tensor("inputs").shape == (30_000, 100)
        with pytest.raises(FileNotFoundError):
            weights.get_tensor("outputs")


@pytest.mark.parametrize("kept", [0, 20, -1])
def test_tensors_that_are_cut_short_are_refused(our_safetensors, kept):
    content = safetensors.numpy.save({"a": np.ones((2, 3), np.float16)})
    assert our_safetensors.numpy.load(content)["a"].sum() == 6
    with pytest.raises(our_safetensors.SafetensorError):
        our_safetensors.numpy.load(content[:kept])


PARSER = load(STAND_INS / "clevercsv" / "cparser.py")
OUTLINE = load(STAND_INS / "clevercsv" / "cabstraction.py")


@settings(max_examples=300)
@given(
    st.text('ab ,;""\\\n', max_size=30).map(lambda text: f"{text}z\n"),
    st.sampled_from([",", ";", ""]),
    st.sampled_from(['"', ""]),
    st.sampled_from(["\\", ""]),
)
def test_a_table_is_tried_alike_in_any_dialect(text, delimiter, quote, escape):
    real = clevercsv.cabstraction
    outline = real.base_abstraction(text, delimiter, quote, escape)
    assert OUTLINE.base_abstraction(text, delimiter, quote, escape) == outline
    merged = real.c_merge_with_quotechar(outline).replace("\0", "Q")  # It leaves a few blank.
    assert OUTLINE.c_merge_with_quotechar(outline) == merged
    dialect = clevercsv.dialect.SimpleDialect(delimiter, quote, escape)
    rows = clevercsv.cparser_util.parse_string(text, dialect, return_quoted=True)
    assert list(PARSER.Parser([text], delimiter, quote, escape, return_quoted=True)) == list(rows)
