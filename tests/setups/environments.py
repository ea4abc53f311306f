"""What the project asks for, and running programs in an environment other than this one."""

import os
import subprocess
import tomllib

from packaging.requirements import Requirement

from explorer import locations

PROJECT = tomllib.loads((locations.ROOT / "pyproject.toml").read_text("utf-8"))["project"]
RANGES = {
    each.name: each.specifier
    for each in map(Requirement, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["hub"])
}
# This checkout must not show through.
OUTSIDE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def run(*command, folder=locations.ROOT):
    """What it printed."""
    done = subprocess.run(command, cwd=folder, env=OUTSIDE, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr[-3000:]
    return done.stdout
