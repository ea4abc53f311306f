"""What ten times the length costs: python -m benchmarks.long_context"""

import statistics
import time

import torch
from torch.profiler import ProfilerActivity, profile

from explorer.attention.reach import KINDS
from explorer.training.long_study import Recipe, reader

SHORT, LONG = 384, 3840


def cost(kind: str, length: int) -> tuple[float, float]:
    """Seconds and peak bytes for one forward pass, which keeps its weights."""
    read, seconds = reader(kind, Recipe().config, length), []
    for _ in range(4 if length == LONG and kind == "full" else 8):
        began = time.perf_counter()
        read()
        seconds.append(time.perf_counter() - began)
    with profile(activities=[ProfilerActivity.CPU], profile_memory=True) as recorded:
        read()
    held = peak = 0
    for event in sorted(recorded.events(), key=lambda event: event.time_range.start):
        held += event.self_cpu_memory_usage
        peak = max(peak, held)
    return statistics.median(seconds[1:]), peak


def main() -> None:
    torch.set_num_threads(1)
    print(
        f"| Attention | {SHORT} tokens | {LONG:,} tokens | Time | Memory |\n|---|---|---|---|---|"
    )
    for kind, name in KINDS.items():
        short, long = cost(kind, SHORT), cost(kind, LONG)
        cells = " | ".join(
            f"{1000 * seconds:,.0f} ms, {size / 1e6:,.0f} MB" for seconds, size in (short, long)
        )
        print(
            f"| {name} | {cells} | {long[0] / short[0]:.1f} × | {long[1] / short[1]:.1f} × |",
            flush=True,
        )


if __name__ == "__main__":
    main()
