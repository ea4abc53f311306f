"""The views of /why, and patching gpt2: python -m benchmarks.why_speed

It runs on one thread, and gives the clock's time and the processor's. The second part needs the
hub extra, and downloads gpt2.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial
from urllib.parse import urlencode

import numpy as np
import psutil
import torch

import explorer
from explorer.analysis.patching import patch_in_steps
from explorer.analysis.question import ask, read_whole
from explorer.figures.packing import pack
from explorer.jobs.lanes import LANES
from explorer.models.interface import Model
from explorer.views.why.experiments import CHANGED, COPYING, INDIRECT_OBJECT
from explorer.views.why.measuring import in_worker
from tests.analysis.plain_patching import patch_plainly

GPT2 = "openai-community/gpt2"
NAMES = ["Sue", "Max", "Lily", "Sam", "Amy"]  # Each run has a new text, so nothing is cached.
TEXTS = {
    "12 tokens": COPYING,
    "40 tokens, the most": (
        "Little Mia had a big red ball and a small blue box. One day she went to the park with "
        "her dog. They played in the sun all day, and then the dog ran home to Little"
    ),
}


def timed(work: Callable[[], object]) -> tuple[float, float]:
    clock, processor = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - processor


def open_view(view: str, text: str) -> None:
    pack(explorer.figure("/why?" + urlencode({"view": view, "text": text})))


def time_views() -> None:
    print("| tiny-gpt | Text | Median, s | Processor, s |\n|---|---|---|---|")
    for view in ["words", "parts", "swap", "link"]:
        open_view(view, "A first text loads the model")
        for length, text in TEXTS.items():
            # The swap view starts from the words' effects, so it gets texts of its own.
            text = text.replace("big", "old") if view == "swap" else text
            runs = [timed(partial(open_view, view, text.replace("Mia", name))) for name in NAMES]
            clock, processor = map(statistics.median, zip(*runs, strict=True))
            print(f"| {view} | {length} | {clock:.3f} | {processor:.3f} |", flush=True)


def time_patching(model: Model) -> None:
    arguments = (model, INDIRECT_OBJECT, CHANGED[INDIRECT_OBJECT], " Mary", " John")
    model.predict(model.trace(INDIRECT_OBJECT))  # This reads the weights from the disk.
    results = []
    ours = timed(lambda: results.append(explorer.patch(*arguments).heads))
    plain = timed(lambda: results.append(patch_plainly(*arguments)))
    print("\n| gpt2, 144 heads, 14 tokens | Seconds | Processor, s |\n|---|---|---|")
    print(f"| One full pass for each head | {plain[0]:.1f} | {plain[1]:.1f} |")
    print(f"| explorer.patch | {ours[0]:.1f} | {ours[1]:.1f} |")
    print(f"| Times as fast | {plain[0] / ours[0]:.1f} | {plain[1] / ours[1]:.1f} |")
    print(f"\nThe two differ by at most {np.abs(results[0] - results[1]).max():.6f}.", flush=True)


def time_job(model: Model) -> None:
    """As the page asks for it: heads and tokens, in a new worker, with gpt2 open here too."""
    question = ask(model, INDIRECT_OBJECT, " Mary", " John")
    changed = read_whole(model, CHANGED[INDIRECT_OBJECT])
    task = partial(in_worker, GPT2, patch_in_steps, question, changed)
    here, began, most = psutil.Process(), time.perf_counter(), 0
    ticket = LANES["open models"].submit("benchmark", task)
    job = ticket.job
    while not job.ended.wait(0.05):
        processes = [here, *here.children()]
        most = max(most, sum(process.memory_info().rss for process in processes))
    print(
        f"\nAs a job: {job.state} after {time.perf_counter() - began:.1f} s, the worker's start "
        f"included, with {len(job.progress)} reports of progress. This process and the worker "
        f"together held at most {most / 1e9:.2f} GB."
    )


def main() -> None:
    torch.set_num_threads(1)
    time_views()
    model = explorer.load_model(f"hf:{GPT2}")
    time_patching(model)
    time_job(model)


if __name__ == "__main__":
    main()
