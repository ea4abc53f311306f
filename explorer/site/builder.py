"""`attention-explorer site`: a folder that any static host can serve, under any path.

    index.html, masks/index.html…   each page, with its opening screen
    code/EDITION/                   the JavaScript, the style, and each opening's picture
    packs/                          Pyodide, our Python, its libraries, models and examples

But for the pages, a file's path changes with its content, so a browser may keep it for good.
"""

import json
import os
import pickle
import runpy
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from explorer import bundled, classroom, locations
from explorer.errors import InputError
from explorer.figures.chart import vega_library
from explorer.lessons import catalogue
from explorer.lessons.checking import check_lesson
from explorer.lessons.format import read_lesson
from explorer.site import compiling, document, downloads, ready_made, stand_in_data
from explorer.site.credits import credits_file
from explorer.site.libraries import LIBRARIES, STAND_INS, add_libraries
from explorer.site.node import call_in_pyodide
from explorer.site.packs import Files, Packs, digest, files_in
from explorer.text.corpus import Corpus
from explorer.views import spec

PACKAGE = "/app/explorer"  # Where things are in the browser's own file system.
BUNDLED = f"{PACKAGE}/_bundled"
SITE = f"{BUNDLED}/site"
LISTING = ".attention-explorer"  # The files of the last build, which the next may replace.
SMALL = 300_000  # Bytes. A model's smaller files come together.
EXAMPLES_A_REPORT = 50
NOT_IN_A_BROWSER = ("/ui/", "/room/", "/site/stand_ins/", "/_bundled/")
OPENING = "from explorer.site.host.session import opening as run"


def build(out: Path, places: Iterable[ready_made.Place] | None = None) -> Iterator[str]:
    """Yields any warnings, and then what it is about to do.

    `places` are those whose jobs are done beforehand.
    """
    earlier = _earlier_files(out)
    yield from classroom.read_texts().problems
    for file in catalogue.own_files():
        yield from check_lesson(read_lesson(file), file.name)
    packs = Packs()
    yield "Fetching and compiling Python for the browser"
    _add_runtime(packs)
    add_libraries(packs)
    _add_our_python(packs)
    _add_models_and_texts(packs)
    yield from _add_ready_made(packs, list(ready_made.places() if places is None else places))

    yield "Drawing each page's opening picture"
    code = document.shared_files()
    edition = digest(*code.values(), json.dumps(packs.listed).encode())
    packs.add_core(_about_the_site(edition))
    manifest = packs.manifest(["/app", STAND_INS, LIBRARIES])
    files = dict(packs.written)
    _write(out, files, earlier)
    drawn = call_in_pyodide(OPENING, [[path] for path in _pages()], site=out, manifest=manifest)

    code["site/browser/manifest.json"] = json.dumps(manifest).encode()
    for path, opening in zip(_pages(), drawn, strict=True):
        code[f"site/browser/openings/{path or spec.HOME}.json"] = opening.encode()
        page = document.page(path, json.loads(opening), f"code/{edition}")
        files[f"{path}/index.html".lstrip("/")] = page
    files |= {f"code/{edition}/{path}": content for path, content in code.items()}
    files["credits.txt"] = credits_file()
    files[".nojekyll"] = b""  # Or GitHub Pages would look through every file, and drop some.
    _write(out, files, earlier)
    _remove(out, earlier - files.keys())
    (out / LISTING).write_text(json.dumps(sorted(files)), encoding="utf-8")


def _pages() -> list[str]:
    return [*spec.paths(), *spec.WITHOUT_FIGURES]


def _add_runtime(packs: Packs) -> None:
    runtime = downloads.npm_package("pyodide")
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    packs.add_named("runtime", {name: (runtime / name).read_bytes() for name in names}, "Python")
    library = compiling.standard_library(runtime)
    packs.add_as_it_is("standard library", f"packs/{digest(library)}.zip", library, "Python")


def _add_our_python(packs: Packs) -> None:
    ours = files_in(locations.PACKAGE, PACKAGE, "*.py")
    ours = {path: each for path, each in ours.items() if not any(map(path.count, NOT_IN_A_BROWSER))}
    ours |= files_in(locations.PAGES, f"{BUNDLED}/pages", "*.py")
    packs.add_core(compiling.compiled(ours))
    packs.add_files(ours, "the source code")  # Only "The code" reads it.
    for_saving = files_in(locations.PACKAGE, PACKAGE, "*.js")
    packs.add_files(for_saving | files_in(locations.PACKAGE, PACKAGE, "*.css"), "the figures' code")
    packs.add_files({f"{SITE}/vega.js": vega_library()}, "the charts' code")


def _add_models_and_texts(packs: Packs) -> None:
    at_the_start = files_in(locations.PRETRAINED, f"{BUNDLED}/pretrained", "card.json")
    at_the_start |= files_in(locations.LESSONS, f"{BUNDLED}/lessons")
    at_the_start |= files_in(locations.EXERCISES, f"{BUNDLED}/exercises")
    own = catalogue.own_files()
    at_the_start |= {f"{SITE}/lessons/{path.name}": path.read_bytes() for path in own}
    if classroom.texts():
        at_the_start[f"{SITE}/class-texts"] = _class_texts()
    packs.add_core(at_the_start)

    for folder_of_model in sorted(filter(Path.is_dir, locations.PRETRAINED.iterdir())):
        _add_model(packs, folder_of_model)
    samples = {
        name: pickle.dumps(_plain(bundled.sample(name)))
        for name in (*bundled.SAMPLES, *bundled.DIARIES)
    }
    samples[bundled.DIARIES_MAP.name] = bundled.DIARIES_MAP.read_bytes()
    for name, content in samples.items():
        packs.add_files({f"{BUNDLED}/samples/{name}": content}, "a sample text")


def _class_texts() -> bytes:
    """With their files' names, but not where the lecturer keeps them."""
    read = classroom.read_texts()
    by_id = {id: (label, _plain(corpus)) for id, (label, corpus) in read.by_id.items()}
    return pickle.dumps((by_id, {path.name: id for path, id in read.ids.items()}))


def _plain(corpus: Corpus) -> Corpus:
    """Without what it has cached, and of a class that can be had without importing the readers."""
    return Corpus(corpus.packed, corpus.notes, corpus.origins, corpus.skipped)


def _add_model(packs: Packs, folder: Path) -> None:
    files: dict[str, bytes] = {}
    for file in sorted(folder.iterdir()):
        if file.suffix == ".safetensors":
            files |= stand_in_data.split_tensors(file)
        elif file.name != "card.json":
            files[file.name] = file.read_bytes()
    small = {name: content for name, content in files.items() if len(content) < SMALL}
    for group in [small, *({name: files[name]} for name in files if name not in small)]:
        if group:
            under = f"{BUNDLED}/pretrained/{folder.name}"
            packs.add_files({f"{under}/{name}": group[name] for name in group}, folder.name)


def _add_ready_made(packs: Packs, places: list[ready_made.Place]) -> Iterator[str]:
    """This is most of a build's time, so it tells how far it has come."""
    files: dict[str, bytes] = {}
    for done, (path, values) in enumerate(places):
        if done % EXAMPLES_A_REPORT == 0:
            yield f"Working out the examples: {done} of {len(places)}"
        files |= ready_made.work_out(path, values)
    for name, content in files.items():
        packs.add_files({f"{SITE}/ready-made/{name}": content}, "a worked example")


def _about_the_site(edition: str) -> Files:
    sections = runpy.run_path(str(locations.APP))["SECTIONS"]
    menu = {name: [[each.path, each.title] for each in pages] for name, pages in sections.items()}
    pictures = {Path(path).name: f"code/{edition}/{path}" for path in document.pictures()}
    about = {"menu": menu, "edition": edition, "pictures": pictures}
    return {f"{SITE}/about.json": json.dumps(about).encode()}


def _earlier_files(out: Path) -> set[str]:
    """Those that the last build wrote here. Nobody else's file is ever replaced or removed."""
    if (out / LISTING).is_file():
        return set(json.loads((out / LISTING).read_bytes()))
    ours = ["index.html", "code", "packs", *filter(None, _pages())]
    if taken := [name for name in ours if (out / name).exists()]:
        raise InputError(f"{out} already holds {taken[0]}. Name another folder with --out.")
    return set()


def _write(out: Path, files: Files, earlier: set[str]) -> None:
    """They are listed first, so that a build which is cut off can be run again."""
    out.mkdir(parents=True, exist_ok=True)
    (out / LISTING).write_text(json.dumps(sorted({*earlier, *files})), encoding="utf-8")
    for path, content in files.items():
        (out / path).parent.mkdir(parents=True, exist_ok=True)
        (out / path).write_bytes(content)


def _remove(out: Path, paths: Iterable[str]) -> None:
    for file in (out / path for path in paths):
        if file.resolve().is_relative_to(out.resolve()):
            file.unlink(missing_ok=True)
            with suppress(OSError):  # The folder still holds something.
                os.removedirs(file.parent)
