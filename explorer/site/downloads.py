"""What a site needs from npm and pip. Each is fetched once, and kept for the next build."""

import shutil
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from explorer.errors import InputError

NPM_PACKAGES = {
    "pyodide": "314.0.8",
    "idiomorph": "0.8.0",
    "umap-js": "1.4.0",
    "cldr-segments-full": "46.1.0",
}
WHEELS = {
    # These are compiled, for WebAssembly.
    "numpy": "2.6.0",
    "pypdfium2": "5.16.1",
    "rpds-py": "2026.12.2",
    # The app itself has no use for this.
    "pygments": "2.21.1",
    # The installed Altair may be too old for Pyodide's Python, and then so is what it imports.
    "altair": "6.4.0",
    "narwhals": "2.31.0",
    "typing-extensions": "4.16.0",
    "jsonschema": "4.26.0",
    "jsonschema-specifications": "2025.9.1",
    "referencing": "0.37.0",
    "attrs": "26.2.0",
}
FOR_PYODIDE = ["--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14"]
NEEDS_NODE = "Install Node.js 20 or later, which comes with npm, from nodejs.org."
ADVICE = {"node": NEEDS_NODE, "npm": NEEDS_NODE}


def cache_folder() -> Path:
    return user_cache_path("attention-explorer", ensure_exists=True)


def npm_package(name: str) -> Path:
    """The folder of its files."""
    wanted = f"{name}@{NPM_PACKAGES[name]}"

    def fetch(scratch: Path) -> Path:
        run_tool("npm", "pack", "--silent", wanted, "--pack-destination", str(scratch))
        with tarfile.open(next(scratch.glob("*.tgz"))) as archive:
            archive.extractall(scratch, filter="data")
        return scratch / "package"

    return kept(wanted, fetch)


def wheel(name: str) -> Path:
    """The folder of a package's own build for Pyodide, unpacked."""
    wanted = f"{name}=={WHEELS[name]}"

    def fetch(scratch: Path) -> Path:
        options = ["--quiet", "--no-deps", "--only-binary", ":all:", *FOR_PYODIDE]
        run_tool(sys.executable, "-m", "pip", "download", *options, "--dest", str(scratch), wanted)
        with zipfile.ZipFile(next(scratch.glob("*.whl"))) as archive:
            archive.extractall(scratch / "package")
        return scratch / "package"

    return kept(wanted, fetch)


def kept(name: str, make: Callable[[Path], Path]) -> Path:
    """A folder or file of the cache. `make` fills a scratch folder, so a failure leaves nothing."""
    folder = cache_folder() / name
    if not folder.exists():
        with TemporaryDirectory(dir=cache_folder()) as scratch:
            try:
                made = make(Path(scratch))
            except InputError as error:
                raise InputError(f"The site needs {name}, which is missing. {error}") from error
            if not folder.exists():  # Another build may have been quicker.
                made.rename(folder)
    return folder


def run_tool(name: str, *arguments: str, given: str = "") -> str:
    """What it printed."""
    program = shutil.which(name)
    if program is None:
        raise InputError(f"There is no {name} here. {ADVICE.get(name, '')}")
    done = subprocess.run([program, *arguments], input=given, capture_output=True, encoding="utf-8")
    if done.returncode:
        said = done.stderr.strip()[-1500:] or "It gave no reason. Check the connection."
        raise InputError(f"{Path(name).name} {' '.join(arguments[:3])} failed: {said}")
    return done.stdout
