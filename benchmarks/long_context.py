"""What ten times the length costs: python -m benchmarks.long_context"""

from collections.abc import Callable
from itertools import accumulate
from timeit import timeit

import numpy as np
import torch
from torch.profiler import ProfilerActivity, profile

from explorer.attention.reach import KINDS
from explorer.training.long_study import Recipe, reader

SHORT, LONG = 384, 3840


def peak_bytes(read: Callable[[], object]) -> int:
    with profile(activities=[ProfilerActivity.CPU], profile_memory=True) as recorded:
        read()
    events = sorted(recorded.events(), key=lambda event: event.time_range.start)
    return max(accumulate(event.self_cpu_memory_usage for event in events))


def costs(kind: str) -> list[tuple[float, float]]:
    """Seconds and peak bytes for one forward pass, which keeps its weights, at each length.

    The lengths take turns, so that a change in the machine's speed falls on both.
    """
    readers = [reader(kind, Recipe().config, length) for length in (SHORT, LONG)]
    rounds = [
        [timeit(readers[0], number=10) / 10, timeit(readers[1], number=1)]
        for _ in range(4 if kind == "full" else 16)
    ]
    return list(zip(np.median(rounds[1:], axis=0), map(peak_bytes, readers), strict=True))


def main() -> None:
    torch.set_num_threads(1)
    print(
        f"| Attention | {SHORT} tokens | {LONG:,} tokens | Time | Memory |\n|---|---|---|---|---|"
    )
    for kind, name in KINDS.items():
        short, long = costs(kind)
        cells = " | ".join(
            f"{1000 * seconds:,.0f} ms, {size / 1e6:,.0f} MB" for seconds, size in (short, long)
        )
        print(
            f"| {name} | {cells} | {long[0] / short[0]:.1f} × | {long[1] / short[1]:.1f} × |",
            flush=True,
        )


if __name__ == "__main__":
    main()
