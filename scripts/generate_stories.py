"""Have tiny-gpt write `samples/stories/stories.txt`: python -m scripts.generate_stories"""

from itertools import count

from explorer import load_model, locations

WORDS = 200_000
OPENINGS = ["Once upon a time", "One day,", "Once upon a time, there was a", "There was a little"]


def main() -> None:
    model = load_model("tiny-gpt")
    stories, words = [], 0
    for seed in count():
        opening = OPENINGS[seed % len(OPENINGS)]
        story = opening + model.generate(opening, max_tokens=240, seed=seed, temperature=0.8)
        stories.append(story[: story.rfind(".") + 1])  # Without any unfinished last sentence.
        words += len(stories[-1].split())
        if words >= WORDS:
            break
    path = locations.SAMPLES / "stories" / "stories.txt"
    path.write_bytes(("\n\n".join(filter(None, stories)) + "\n").encode())
    print(f"Wrote {len(stories):,} stories, {words:,} words, to {path}")


if __name__ == "__main__":
    main()
