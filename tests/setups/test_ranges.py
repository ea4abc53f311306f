"""The places that name versions agree, and an unsuitable transformers gives no wrong result."""

from importlib import metadata

import numpy as np
import pytest
import transformers
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet

from explorer import InputError, locations
from explorer.models.hub import files, recorder
from tests.models.test_hub import TEXT, open_folder
from tests.setups.environments import PROJECT, RANGES


def test_requirements_txt_pins_every_dependency_within_its_range():
    lines = (locations.ROOT / "requirements.txt").read_text("utf-8").splitlines()
    pins = dict(line.split("==") for line in lines if not line.startswith("#"))
    for each in map(Requirement, PROJECT["dependencies"]):
        assert each.name == "pip" or pins[each.name] in each.specifier


def test_open_models_ask_for_what_the_extra_does():
    for name, wanted in files.VERSIONS.items():
        assert SpecifierSet(wanted) == RANGES[name]


@pytest.mark.parametrize(("name", "old"), [("transformers", "4.57.6"), ("torch", "2.1.2")])
def test_a_release_that_was_there_before_and_is_too_old_is_named(
    name, old, hub_folder, monkeypatch
):
    folder, version = hub_folder("gpt2"), metadata.version
    monkeypatch.setattr(files, "_version_problem", files._version_problem.__wrapped__)
    monkeypatch.setattr(metadata, "version", lambda each: old if each == name else version(each))
    with pytest.raises(InputError, match=f'{old}.*pip install "{name}'):
        open_folder(folder)


@pytest.mark.parametrize("change", ["loses the mask", "does not record"])
def test_a_transformers_that_runs_otherwise_gives_its_own_attention(
    change, hub_folder, monkeypatch
):
    folder = hub_folder("gpt2")
    expected = open_folder(folder).trace(TEXT).maps["self"].weights
    if change == "loses the mask":
        masks = transformers.AttentionMaskInterface._global_mapping
        monkeypatch.setitem(masks, recorder.NAME, lambda **_: None)
    else:
        monkeypatch.setattr(recorder, "NAME", "eager")
    model = open_folder(folder)
    assert set(model.lacks) == {"predictions", "internals"}
    np.testing.assert_allclose(model.trace(TEXT).maps["self"].weights, expected, atol=1e-5)
