"""Find the regions of the bundled vectors' maps: python -m scripts.store_regions

Run it after a change to those vectors, or to `explorer/analysis/map_regions.py`.
"""

import numpy as np

from explorer import bundled
from explorer.analysis.map_regions import Regions, find_regions
from explorer.views.map import stored_regions


def find_all() -> dict[str, Regions]:
    def find(name: str, like: Regions | None = None) -> Regions:
        vectors = bundled.embedding(name).vectors
        return find_regions(vectors, np.arange(len(vectors)), like)

    skipgram = find("skipgram")
    return {"skipgram": skipgram, "cbow": find("cbow", like=skipgram), "fasttext": find("fasttext")}


def main() -> None:
    for file in stored_regions.FOLDER.glob("*.json"):
        file.unlink()
    for name, regions in find_all().items():
        stored_regions.save_regions(bundled.embedding(name).vectors, regions)
    print(f"Wrote {stored_regions.FOLDER}")


if __name__ == "__main__":
    main()
