"""The site's own host, in Pyodide, against `explorer.figure`."""

import json
import math
import re

import pytest

import explorer
from explorer.views import spec
from explorer.views.headless import split_address
from tests.sampling import sampled
from tests.site.asking import arrive, visit
from tests.site.visitor import summary

VIEWS = [(path, view) for path in spec.paths() for view in spec.load(path).views]
LIVE = [(path, view.id) for path, view in VIEWS if not view.needs]

SENTENCE = "text=Her old café had 2 red doors, and she shut both of them."
# Another input for each page, and for any view of it that takes another kind.
OTHER_INPUTS = {
    "": SENTENCE,
    "attention": SENTENCE,
    "attention finder": "model=tiny-bert",
    "attention timelapse": "layer=2&head=1",
    "compare": "word=river",
    "compare disagree": "among=500",
    "compare rare": None,  # It has no control.
    "counts": "words=the light water",
    "counts window": SENTENCE,
    "counts svd": "word=dog&rank=5",
    "long-context": SENTENCE,
    "long-context patterns": "length=20&window=3",
    "long-context cost": "step=3",
    "long-context recall": "seed=3",
    "long-context cell": "sentence=3&sentences=3",
    "long-context tamper": "sentence=3&sentences=3",
    "long-context accuracy": "step=1",
    "long-context variants": "step=1",
    "map": "word=river",
    "map analogy": "a=man&b=king&c=woman",
    "map axes": "words=pilot dancer judge",
    "map cosines": "words=red green river",
    "map files": "model=tiny-gpt",
    "masks": SENTENCE,
    "next-word": "text=The dog ran to the",
    "ngrams": "context=the dog",
    "ngrams surprise": SENTENCE,
    "ngrams perplexity": "source=topics",
    "positions": "length=20&width=16&base=100",
    "positions order": "text=cats chase small mice",
    "positions shift": SENTENCE,
    "positions schemes": SENTENCE,
    "positions rotation": "offset=7",
    "positions others": "scheme=alibi",
    "self-attention flow": "toy=now our girl without hats",
    "self-attention own": "x=1,0,2,1;0,1/3,1,-1&heads=2&mask=causal&my_weights=1,0;0.4,0.6",
    "self-attention scale": "seed=3",
    "self-attention softmax": "divisor=2",
    "self-attention ladder": SENTENCE,
    "sentences": "query=What do bees make?",
    "sentences map": "method=pca",
    "sentences cases": "step=1",
    "sentences pooling": SENTENCE,
    "softmax": "text=The dog ran to the",
    "softmax cost": "measure=arithmetic",
    "softmax race": "step=1",
    "subwords": "word=riverish",
    "text": "source=topics",
    "tokens": SENTENCE,
    "tokens size": "source=topics",
    "tokens zipf": "source=topics",
    "training": "text=a small dog ran after the red ball",
    "training play": "seed=3",
    "transformer": SENTENCE,
    "transformer senses": "word=park&a=We play in the park.&b=They park the car.",
    "translation": "text=She reads a small book.",
    "two-texts": "word=window",
    "two-texts marks": "part_a=half-1",
    "two-texts shifts": "order=steady",
    "vectors": "words=dog river red",
    "vectors arrows": "arrows=1,2,-2,0.5",
    "vectors cosine": "a=river&b=lake",
    "why": "text=Sue met old Tim and big Ann. She waved to old",
    "why swap": "changed=Tom met little Sue and big Ben. He waved to little",
}
SECONDS = r"[\d.]+ s\b"  # How long a training took.


def address_of(path, view, shown):
    example = f"/{path}?{spec.load(path).tab_name}={view}"
    other = OTHER_INPUTS[f"{path} {view}" if f"{path} {view}" in OTHER_INPUTS else path]
    return f"{example}&{other}" if other and shown == "another input" else example


def differences(app, site, at=""):
    """Where two values of lists, dictionaries, numbers and text differ by more than rounding."""
    if isinstance(app, dict) and app.keys() == site.keys():
        for name in app:
            yield from differences(app[name], site[name], f"{at}.{name}")
    elif isinstance(app, list) and len(app) == len(site):
        for number, pair in enumerate(zip(app, site, strict=True)):
            yield from differences(*pair, f"{at}[{number}]")
    elif not is_same(app, site):
        yield f"{at} is {app!r:.300} in the app, and {site!r:.300} on the site"


def is_same(app, site):
    if isinstance(app, float) and isinstance(site, float):
        are_blank = math.isnan(app) and math.isnan(site)
        return are_blank or math.isclose(app, site, rel_tol=1e-3, abs_tol=1e-4)
    if isinstance(app, str) and isinstance(site, str):
        return re.sub(SECONDS, "", app) == re.sub(SECONDS, "", site)
    return app == site


@pytest.fixture(scope="module", params=sampled(["its example", "another input"], "another input"))
def shown(request):
    return request.param


@pytest.fixture(scope="module")
def on_the_site(built_site, shown):
    addresses = [address_of(path, view, shown) for path, view in LIVE]
    return visit(built_site, {each: [arrive(*split_address(each))] for each in addresses})


def in_the_app(address):
    return json.loads(json.dumps(summary(explorer.figure(address)), default=lambda n: n.item()))


@pytest.mark.parametrize(("path", "view"), LIVE)
def test_a_live_view_has_the_apps_tables_and_sentences(on_the_site, shown, path, view):
    address, example = address_of(path, view, shown), address_of(path, view, "its example")
    seen, app = on_the_site[address], in_the_app(address)
    assert (seen["is_live"], seen["rejected"], seen["jobs"]) == (True, [], []), seen["problems"]
    assert list(differences(app, seen["figure"]))[:3] == []
    assert address == example or app != in_the_app(example), "The other input changes nothing."


def test_four_views_in_five_are_live():
    assert len(LIVE) >= 4 / 5 * len(VIEWS)
