"""Each export and command, from a fresh process: python -m benchmarks.notebook_calls --data DIR

`DIR` is as for `train`, with Project Gutenberg's books in `uploads/`. The time is the processor's,
and runs from the interpreter's start to its end, so it holds every import and the reading of the
input. `--large` times the large inputs in place of the small ones.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

PRELUDE = """import sys, explorer as e, numpy as np
book = lambda name: e.read_corpus(f"{sys.argv[1]}/uploads/{name}.txt")
prose = lambda letters: " ".join(
    open(f"{sys.argv[1]}/uploads/alice.txt", encoding="utf-8").read(9000)[2000:].split()
)[:letters]
noise = lambda *shape: np.random.default_rng(0).random(shape, dtype=np.float32)
shares = lambda numbers: numbers / numbers.sum(axis=-1, keepdims=True)
def mine(query, key, value, mask):
    scores = np.where(mask, query @ key.swapaxes(-1, -2) / query.shape[-1] ** 0.5, -np.inf)
    return shares(np.exp(scores)) @ value
"""
SMALL_CALLS = [
    "pass",
    "book('alice').sentences",
    "e.load_vectors('skipgram').neighbours('violin')",
    "e.load_vectors('fasttext').neighbours('violinn')",
    "e.project(noise(500, 100), method='pca')",
    "e.project(noise(500, 100), method='tsne')",
    "e.project(noise(500, 100), method='umap')",
    "e.train_word2vec(book('alice'))",
    "e.NgramModel(book('alice').sentences).perplexity([['she', 'said']])",
    "e.sinusoidal(50, 64)",
    "e.load_model('tiny-gpt').trace(prose(60))",
    "e.load_model('translator').translate('My aunt has a red bicycle.')",
    "e.explain(e.load_model('tiny-gpt'), prose(60), ' the')",
    "e.patch(e.load_model('tiny-gpt'), 'Sue saw a dog. The', 'Sue saw a cat. The', ' dog')",
    "e.embed_sentences(prose(500).split(','))",
    "e.train_transformer(book('udhr_hi'), progress=False)",
    "e.figure('/attention')._repr_html_()",
    "e.figure('/map')._repr_html_()",
    "e.show_attention(shares(noise(4, 4, 12, 12)))._repr_html_()",
    "e.show_vectors(noise(300, 50), words=list(map(str, range(300))))._repr_html_()",
    "e.show_vectors(e.load_vectors('skipgram'))._repr_html_()",
    "e.check_attention(mine)._repr_html_()",
]
LARGE_CALLS = [
    "book('war_and_peace').sentences",
    "book('zh_journey_to_the_west').sentences",
    "e.load_vectors('skipgram').save('v.txt', format='text'); e.load_vectors('v.txt')",
    "e.project(noise(100_000, 300), method='pca')",
    "e.project(e.load_vectors('cbow').matrix[:5000], method='tsne')",
    "e.project(e.load_vectors('cbow').matrix[:5000], method='umap')",
    "e.train_word2vec(book('war_and_peace'))",
    "s = book('war_and_peace').sentences; e.NgramModel(s[3000:]).perplexity(s[:3000])",
    "e.sinusoidal(8192, 1024)",
    "e.load_model('tiny-gpt').generate(prose(300), max_tokens=200)",
    "e.explain(e.load_model('tiny-gpt'), prose(600), ' the')",
    "e.patch(e.load_model('tiny-gpt'), prose(600) + ' dog', prose(600) + ' cat', ' the')",
    "e.embed_sentences([*map(' '.join, book('war_and_peace').sentences)], allow_unknown=True)",
    "e.figure('/ngrams', corpus=book('war_and_peace'))._repr_html_()",
    "e.show_attention(shares(np.tril(noise(12, 12, 512, 512) ** 30 + 1e-9)))._repr_html_()",
    "e.show_vectors(noise(100_000, 300), words=list(map(str, range(100_000))))._repr_html_()",
]
SMALL_COMMANDS = [
    "--help",
    "--version",
    "sheet attention --out sheet.html",
    "sheet attention --answers --out sheet.html",
    "export 0-tour --out lesson.html",
    "evaluate skipgram --data DIR",
]
LARGE_COMMANDS = [
    "sheet your-text --answers --text DIR/uploads/pride_and_prejudice.txt --out sheet.html",
    "export 1-embeddings --out lesson.html",
    "export 2-attention --out lesson.html",
    "evaluate tiny-gpt --data DIR",
]


def print_row(label: str, arguments: list[str], folder: str) -> None:
    child = subprocess.Popen([sys.executable, *arguments], cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = "failed" if status else f"{usage.ru_utime + usage.ru_stime:.2f}"
    print(f"| `{label}` | {seconds} | {usage.ru_maxrss / 1000:.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--large", action="store_true")
    parser.add_argument("--only", nargs="+", default=[""], help="the rows that hold these words")
    options = parser.parse_args()
    data = str(options.data.resolve())
    calls, commands = (
        (LARGE_CALLS, LARGE_COMMANDS) if options.large else (SMALL_CALLS, SMALL_COMMANDS)
    )
    rows = {call: ["-c", PRELUDE + call, data] for call in calls}
    for command in commands:
        rows[command] = ["-m", "explorer", *(word.replace("DIR", data) for word in command.split())]

    print("| From a fresh process | Processor time, s | Peak memory, MB |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for label, arguments in rows.items():
            if any(word in label for word in options.only):
                print_row(label, arguments, folder)


if __name__ == "__main__":
    main()
