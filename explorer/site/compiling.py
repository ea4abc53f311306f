"""Python's source, compiled for Pyodide beforehand. In a browser that would take many seconds."""

import io
import zipfile
from pathlib import Path

from explorer.site import downloads
from explorer.site.node import call_in_pyodide
from explorer.site.packs import Files, digest, files_in

# Such a .pyc is used without a look at its source, which so need not be downloaded.
COMPILE = """
import compileall, py_compile
def run(is_standard_library):
    assert compileall.compile_dir(
        "/folder", ddir="/", quiet=1, legacy=is_standard_library,
        invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH,
    )
"""


def compiled(files: Files, *, is_standard_library: bool = False) -> dict[str, bytes]:
    """The .pyc file of each .py file among these."""
    sources = {path: content for path, content in files.items() if path.endswith(".py")}

    def compile_them(scratch: Path) -> Path:
        for path, content in sources.items():
            file = scratch / "files" / path.lstrip("/")
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        call_in_pyodide(COMPILE, [[is_standard_library]], folder=scratch / "files")
        return scratch / "files"

    names = repr((downloads.NPM_PACKAGES["pyodide"], list(sources))).encode()
    folder = downloads.kept(f"compiled-{digest(names, *sources.values())}", compile_them)
    return files_in(folder, "", "*.pyc")


def without_source(files: Files) -> dict[str, bytes]:
    """A package with its source compiled. Each .py file must be there, but can be empty."""
    emptied = {path: b"" if path.endswith(".py") else content for path, content in files.items()}
    return emptied | compiled(files)


def standard_library(runtime: Path) -> bytes:
    """Pyodide's zip of it, with each module compiled."""
    with zipfile.ZipFile(runtime / "python_stdlib.zip") as archive:
        files = {f"/{each}": archive.read(each) for each in archive.namelist() if each[-1] != "/"}
    others = {path: content for path, content in files.items() if not path.endswith(".py")}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, content in (others | compiled(files, is_standard_library=True)).items():
            archive.writestr(zipfile.ZipInfo(path.lstrip("/")), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
