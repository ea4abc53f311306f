"""The oldest Python, and the oldest release of each dependency that pyproject.toml allows."""

import json
import shutil
import sys

import pytest
from packaging.specifiers import SpecifierSet
from packaging.utils import canonicalize_name
from packaging.version import Version

from tests.setups.environments import PROJECT, RANGES, run

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("oldest")]
UV = [sys.executable, "-m", "uv", "pip"]
# These reach every dependency.
TESTS = [
    *("tests/test_cache.py", "tests/test_operations.py", "tests/test_compiling.py"),
    *("tests/text", "tests/embeddings", "tests/projection", "tests/models", "tests/training"),
    *("tests/figures", "tests/ui/test_server.py", "tests/views/why", "tests/views/sentences"),
    "tests/site/test_same_reading.py",
]
NEED_NEWER = [
    "t5",  # Before transformers 5.15, T5 gives only its encoder's attention.
    "adds_a_task or task_in_a_box",  # These use T5 too.
    "(looks_both_ways and gemma3)",  # transformers refuses that before torch 2.6.
    "muon_follows_torchs",  # It compares with an optimiser that torch has had since 2.9.
    "xets_two_counts",  # The test borrows from a newer huggingface_hub.
]


def floor_of(allowed):
    return next(each.version for each in allowed if each.operator == ">=")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """conda-forge has old builds of torch for the CPU. pip's are several gigabytes on Linux."""
    if not shutil.which("micromamba"):
        pytest.skip("There is no micromamba on PATH.")
    folder = tmp_path_factory.mktemp("oldest") / "environment"
    oldest_python = floor_of(SpecifierSet(PROJECT["requires-python"]))
    wanted = [f"python={oldest_python}", f"pytorch=={floor_of(RANGES['torch'])}=cpu*"]
    run("micromamba", "create", "--yes", "--prefix", folder, "--channel", "conda-forge", *wanted)

    python = folder / "bin" / "python"
    floors = [f"{name}=={floor_of(RANGES[name])}" for name in RANGES if name != "torch"]
    run(*UV, "install", "--python", python, *floors)
    yield python
    shutil.rmtree(folder)


def test_pip_replaces_nothing_in_an_environment_of_old_releases(python):
    dry_run = ["--dry-run", "--quiet", "--report", "-"]
    report = json.loads(run(python, "-m", "pip", "install", *dry_run, ".[hub]"))
    assert [each["metadata"]["name"] for each in report["install"]] == [PROJECT["name"]]


def test_the_tests_pass_with_the_oldest_releases(python):
    tools = [each for each in PROJECT["optional-dependencies"]["dev"] if "[hub]" not in each]
    run(*UV, "install", "--python", python, "--editable", ".", *tools)
    listed = json.loads(run(*UV, "list", "--python", python, "--format", "json"))
    installed = {each["name"]: Version(each["version"]).base_version for each in listed}
    for name, allowed in RANGES.items():  # No tool has raised one.
        assert Version(installed[canonicalize_name(name)]) == Version(floor_of(allowed)), name
    run(python, "-m", "pytest", "--quiet", "-k", f"not ({' or '.join(NEED_NEWER)})", *TESTS)
