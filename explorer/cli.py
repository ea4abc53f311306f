"""The `attention-explorer` command: serve the app, build its static site, export a lesson, mark
homework, or fetch or train a model.
"""

import argparse
import os
import sys
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import explorer
from explorer.errors import InputError
from explorer.models.hub import files
from explorer.models.hub.sentence_encoder import ENCODERS
from explorer.terminal import say
from explorer.training import recipes
from explorer.training.datasets import DataFolder
from explorer.training.run import Run

if TYPE_CHECKING:
    from explorer.text.corpus import Corpus

SECONDS_BETWEEN_REPORTS = 15


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        options.action(options)
    except (InputError, OSError) as error:
        print(f"attention-explorer: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="attention-explorer", description="With no command, serve the app.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=version("attention-explorer"))
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in")
    parser.add_argument("--port", type=_whole(1, 65535), default=8501, help="default: 8501")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--model",
        action="append",
        default=[],
        metavar="NAME",
        help="also offer this Hugging Face model or folder",
    )
    parser.add_argument(
        "--keep-models",
        type=_whole(1, 99),
        metavar="N",
        help="open models in memory at once; default: 2",
    )
    parser.add_argument(
        "--memory",
        type=_whole(100, 10**7),
        metavar="MB",
        help="for visitors' uploads and all that is made of them; default: 2000",
    )
    parser.add_argument("--texts", type=Path, metavar="DIR", help="offer these files to the class")
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="offer these lessons too")
    parser.add_argument("--url", help="the address that the class opens; needed behind a proxy")
    parser.set_defaults(action=_serve)
    commands = parser.add_subparsers(title="commands")
    _add_commands_for_models(commands)
    _add_commands_that_write_pages(commands)
    _add_marking(commands)
    return parser


def _add_commands_for_models(commands: argparse._SubParsersAction) -> None:
    train = commands.add_parser("train", help="train a bundled model anew", allow_abbrev=False)
    train.add_argument("recipe", choices=recipes.RECIPES)
    train.add_argument("--out", type=Path, metavar="DIR", help="default: pretrained/RECIPE")
    train.add_argument("--overwrite", action="store_true", help="replace a model that is there")
    train.add_argument(
        "--checkpoints", type=Path, metavar="DIR", help="default: checkpoints/RECIPE"
    )
    train.add_argument("--seed", type=_whole(0, 2**32 - 1), default=0)
    train.add_argument("--threads", type=_whole(1, 1024), default=1, help="1 is reproducible")
    train.add_argument("--device", default="cpu", help="a torch device, such as cuda")
    train.set_defaults(action=_train)

    evaluate = commands.add_parser("evaluate", help="score a model", allow_abbrev=False)
    evaluate.add_argument("name", help="a bundled model, or a folder that train wrote")
    evaluate.set_defaults(action=_evaluate)

    fetch = commands.add_parser("fetch", help="download open models", allow_abbrev=False)
    fetch.add_argument("names", nargs="*", metavar="NAME", help="default: all that are offered")
    fetch.set_defaults(action=_fetch)

    for command in (train, evaluate):
        command.add_argument("--data", type=Path, required=True, metavar="DIR")


def _add_commands_that_write_pages(commands: argparse._SubParsersAction) -> None:
    export = commands.add_parser("export", help="a lesson as one HTML file", allow_abbrev=False)
    export.add_argument("lesson", metavar="LESSON", help="a bundled lesson's name, or a file")
    export.set_defaults(action=_export)

    sheet = commands.add_parser("sheet", help="an exercise sheet to print", allow_abbrev=False)
    sheet.add_argument("sheet", metavar="SHEET", help="embeddings, attention, your-text, or a file")
    sheet.add_argument("--answers", action="store_true", help="work out the answers too")
    sheet.add_argument("--student", default="", metavar="NAME", help="with this student's numbers")
    sheet.set_defaults(action=_sheet)

    site = commands.add_parser("site", help="the app as a static site", allow_abbrev=False)
    site.add_argument("--out", type=Path, required=True, metavar="DIR")
    for name, offer in [("--texts", "offer these files"), ("--lessons", "offer these lessons too")]:
        site.add_argument(name, type=Path, default=argparse.SUPPRESS, metavar="DIR", help=offer)
    site.set_defaults(action=_site)

    for command in (export, sheet):
        page = _file_ending(".html", ".htm")
        command.add_argument("--out", type=page, required=True, metavar="FILE.html")
        command.add_argument(
            "--url", default=argparse.SUPPRESS, help="where the class finds the app or its site"
        )
        command.add_argument("--text", type=Path, metavar="FILE", help="stands for “your text”")
        command.add_argument(
            "--texts", type=Path, default=argparse.SUPPRESS, metavar="DIR", help="the class's texts"
        )


def _add_marking(commands: argparse._SubParsersAction) -> None:
    mark = commands.add_parser("mark", help="mark homework", allow_abbrev=False)
    mark.add_argument("sheet", metavar="SHEET", help="the sheet's file, or a bundled sheet's name")
    mark.add_argument("folder", type=Path, metavar="FOLDER", help="the students' files, or a zip")
    mark.add_argument("--out", type=_file_ending(".csv"), required=True, metavar="FILE.csv")
    for name, offer in [("--texts", "the class's texts"), ("--lessons", "where to look for SHEET")]:
        mark.add_argument(name, type=Path, default=argparse.SUPPRESS, metavar="DIR", help=offer)
    mark.set_defaults(action=_mark)


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(text)

    return parse


def _file_ending(*endings: str) -> Callable[[str], Path]:
    """So that a slip of the hand cannot write over the lesson itself."""

    def parse(text: str) -> Path:
        if Path(text).suffix.lower() not in endings:
            raise argparse.ArgumentTypeError(f"give a name that ends in {endings[0]}")
        return Path(text)

    return parse


def _set_variables(options: argparse.Namespace) -> None:
    os.environ[files.MORE_MODELS] = ",".join(
        [os.environ.get(files.MORE_MODELS, ""), *options.model]
    )
    for name in ("keep_models", "memory", "texts", "lessons", "url"):
        if value := getattr(options, name):
            os.environ[f"ATTENTION_EXPLORER_{name.upper()}"] = str(value)


def _serve(options: argparse.Namespace) -> None:
    _set_variables(options)
    from explorer.ui.server.start import serve  # Some modules read those variables as they load.

    serve(options.host, options.port, open_browser=not options.no_browser)


def _export(options: argparse.Namespace) -> None:
    _set_variables(options)
    from explorer.lessons import checking, export

    lesson = export.open_lesson(options.lesson)
    checking.check_lesson(lesson, f"“{lesson.title}”", is_strict=True)
    _write(options.out, export.lesson_page(lesson, _own_text(options)))


def _sheet(options: argparse.Namespace) -> None:
    _set_variables(options)
    from explorer.lessons import checking, sheets

    sheet = sheets.open_sheet(options.sheet)
    url = options.url or sheets.USUAL_URL
    if options.answers:
        checking.check_lesson(sheet, f"“{sheet.title}”", is_strict=True)
        page = sheets.for_lecturer(sheet, url, _own_text(options), options.student)
    else:
        page = sheets.for_students(sheet, Path(options.sheet).stem, url, options.student)
    _write(options.out, page)


def _mark(options: argparse.Namespace) -> None:
    _set_variables(options)
    from explorer.lessons import sheets
    from explorer.lessons.marking import hand_ins, marks, spreadsheet, summary

    sheet = sheets.open_sheet(options.sheet)
    to_read = options.out.with_name(f"{options.out.stem}-summary.html")
    ours = [Path(options.sheet), options.out, to_read]
    marked = marks.mark(sheet, hand_ins.receive_folder(options.folder, leave_out=ours))
    if not (marked.marked or marked.unmarked):
        raise InputError(f"{options.folder} holds no files. Give the students' files, or a zip.")
    for file, why in summary.files_to_look_into(marked):
        say(f"{file}: {why}")
    say(summary.headline(marked))
    _write(options.out, spreadsheet.spreadsheet(marked))
    _write(to_read, sheets.document(f"{sheet.title}: marks", summary.summary(marked)))


def _site(options: argparse.Namespace) -> None:
    _set_variables(options)
    from explorer.site.builder import build

    for doing in build(options.out):
        print(doing, flush=True)
    print(f"Saved in {options.out}. To try it: python -m http.server --directory {options.out}")


def _own_text(options: argparse.Namespace) -> "Corpus | None":
    return explorer.read_corpus(options.text) if options.text else None


def _write(path: Path, page: str) -> None:
    from explorer.figures.saved import write_file

    write_file(path, page)
    print(f"Saved as {path}")


def _fetch(options: argparse.Namespace) -> None:
    offered = ENCODERS | files.offered()
    failed = []
    for name in (offered.get(each, each) for each in options.names or offered):
        try:
            sized = (report for report in files.fetch(name) if report.size)
            for tenth, reports in groupby(sized, lambda each: int(10 * each.done)):
                print(f"{name}: {tenth * 10}% of {next(reports).size / 1e6:,.0f} MB", flush=True)
            print(f"{name} is on this machine.")
        except InputError as error:
            failed.append(str(error))
    if failed:
        raise InputError("\n".join(dict.fromkeys(failed)))


def _train(options: argparse.Namespace) -> None:
    run = Run(
        name=options.recipe,
        data=DataFolder(options.data),
        out=options.out or Path("pretrained", options.recipe),
        checkpoints=options.checkpoints or Path("checkpoints", options.recipe),
        seed=options.seed,
        threads=options.threads,
        device=options.device,
    )
    if not options.overwrite:
        run.refuse_to_overwrite()
    stage, printed_at = "", 0.0
    for report in recipes.train(run):
        if report.stage != stage or time.monotonic() - printed_at > SECONDS_BETWEEN_REPORTS:
            stage, printed_at = report.stage, time.monotonic()
            figures = "" if report.done is None else f": {report.done:.0%}, loss {report.loss:.3f}"
            print(stage + figures, flush=True)
    print(f"Saved in {run.out}")


def _evaluate(options: argparse.Namespace) -> None:
    for name, value in recipes.evaluate(options.name, DataFolder(options.data)).items():
        print(f"{name}: {value}")
