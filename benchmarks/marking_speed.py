"""Marking a class's zip with the command: python -m benchmarks.marking_speed

Each made-up student answers every task of a bundled sheet, a third of them wrongly. Each file is
padded to the size of a report with one picture. The time is the whole command's, with its start.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from explorer.lessons import catalogue, variants
from explorer.lessons.judging import solve
from explorer.lessons.lesson import Lesson

STUDENTS = 300
PICTURE_BYTES = 50_000


def hand_in(sheet: Lesson, student: str, chance: random.Random) -> str:
    answers = {}
    for number in sheet.tasks:
        accepted = solve(variants.step_for(sheet, number, student)).accepted
        is_right = accepted and chance.random() > 1 / 3
        answers[number] = accepted[0] if is_right else f"{chance.random():.2f}"
    fields = {
        "format_version": 1,
        "sheet": {"title": sheet.title, "version": sheet.version},
        "student": student,
        "saved": "2027-01-01T00:00:00Z",
        "answers": answers,
    }
    picture = chance.randbytes(PICTURE_BYTES // 2).hex()
    return f'<script id="homework">{json.dumps(fields)}</script><img src="data:,{picture}">'


def write_class(sheet: Lesson, path: Path) -> None:
    chance = random.Random(0)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(STUDENTS):
            file = f"Student {number}_{number}_assignsubmission_file/homework.html"
            archive.writestr(file, hand_in(sheet, f"Student {number}", chance))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        handed_in, out = Path(folder, "class.zip"), Path(folder, "marks.csv")
        for name, sheet in catalogue.sheets().items():
            write_class(sheet, handed_in)
            command = [sys.executable, "-m", "explorer", "mark", name, handed_in, "--out", out]
            started = time.perf_counter()
            subprocess.run(list(map(str, command)), check=True, capture_output=True)
            print(f"{name}: {STUDENTS} hand-ins in {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
