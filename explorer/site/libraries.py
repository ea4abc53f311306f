"""The Python packages that a site carries. Few are needed at the start."""

from importlib.machinery import PathFinder
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path, PurePosixPath

from explorer.site import downloads, stand_in_data
from explorer.site.compiling import without_source
from explorer.site.packs import Packs, files_in

STAND_INS = "/stand-ins"  # Python looks here first.
LIBRARIES = "/libraries"
# By the names that import them. Those that are not in `FETCHED` are copied from this installation.
AT_THE_START = ["numpy", "array_api_compat", "cachetools"]
LATER = {
    "the formulas' library": ["latex2mathml"],
    "the code's colours": ["pygments"],
    "the readers": ["ftfy", "wcwidth", "chardet", "clevercsv", "pysubs2"],
    "the Markdown reader": ["markdown_it", "mdurl"],
    "the lessons' writer": ["tomli_w"],
    "the PDF reader": ["pypdfium2", "pypdfium2_raw", "pypdfium2_cfg"],
    "the charts' library": [
        *("altair", "narwhals", "jinja2", "markupsafe", "packaging", "typing_extensions"),
        *("jsonschema", "jsonschema_specifications", "referencing", "attr", "attrs", "rpds"),
    ],
}
FETCHED = {  # Each module's wheel.
    **{name.replace("-", "_"): name for name in downloads.WHEELS},
    **dict.fromkeys(LATER["the PDF reader"], "pypdfium2"),
    "rpds": "rpds-py",
    "attr": "attrs",
}
ASK_THEIR_VERSIONS = {"altair", "narwhals", "latex2mathml"}
NEEDLESS_FOLDERS = {"__pycache__", "tests", "f2py", "include", "_examples", "benchmarks"}
NEEDLESS_ENDINGS = {".pyi", ".pxd", ".a", ".c", ".h", ".typed"}
NATIVE_ENDINGS = {".so", ".pyd", ".dylib"}
PYTHON_LEXER = {"__init__", "_mapping", "python"}  # Pygments has hundreds of others.


def add_libraries(packs: Packs) -> None:
    packages = {name: downloads.npm_package(name) for name in downloads.NPM_PACKAGES}
    stand_ins = _needed(files_in(stand_in_data.STAND_INS, STAND_INS))
    data = stand_in_data.data_files(packages)
    stand_ins |= {f"{STAND_INS}/{path}": content for path, content in data.items()}
    packs.add_core(without_source(_files_of(AT_THE_START)))
    packs.add_core(without_source(stand_ins))
    for label, modules in LATER.items():
        packs.add_modules(without_source(_files_of(modules)), modules, label)


def _files_of(modules: list[str]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for module in modules:
        files |= _module_files(module)
        if module in ASK_THEIR_VERSIONS:
            about = f"Name: {module}\nVersion: {downloads.WHEELS.get(module) or version(module)}\n"
            files[f"{LIBRARIES}/{module}.dist-info/METADATA"] = about.encode()
    return _needed(files)


def _module_files(module: str) -> dict[str, bytes]:
    """Without any parts that were compiled for this machine. Each has a plain twin in Python."""
    if module in FETCHED:
        found = PathFinder.find_spec(module, [str(downloads.wheel(FETCHED[module]))])
    else:
        found = find_spec(module)
    assert found
    file = Path(str(found.origin))
    if not found.submodule_search_locations:
        return {f"{LIBRARIES}/{file.name}": file.read_bytes()}
    files = files_in(file.parent, f"{LIBRARIES}/{module}")
    if module in FETCHED:
        return files
    return {path: each for path, each in files.items() if Path(path).suffix not in NATIVE_ENDINGS}


def _needed(files: dict[str, bytes]) -> dict[str, bytes]:
    def is_needed(path: PurePosixPath) -> bool:
        is_another_lexer = path.parent.name == "lexers" and path.stem not in PYTHON_LEXER
        is_needless = NEEDLESS_FOLDERS & set(path.parts) or path.suffix in NEEDLESS_ENDINGS
        return not (is_needless or is_another_lexer)

    return {path: content for path, content in files.items() if is_needed(PurePosixPath(path))}
