import io
import json
import math
import zipfile

import numpy as np
import pytest
import safetensors.torch
import torch

import explorer
from explorer import InputError, bundled
from explorer.models import decoder, decoder_files
from explorer.models.decoder_files import read_upload, read_zip
from tests.small_decoders import RUSSIAN, decoder_of, text_of


@pytest.fixture
def model():
    return decoder_of(RUSSIAN)


def zip_of(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def with_card(model, **changes):
    files = model.files()
    return files | {"card.json": json.dumps(json.loads(files["card.json"]) | changes)}


@pytest.mark.parametrize("name", ["mine", "mine.zip"])
def test_a_saved_model_gives_exactly_the_same_numbers(model, tmp_path, name):
    model.save(tmp_path / "new" / name)
    loaded = explorer.load_model(str(tmp_path / "new" / name))
    text = text_of(RUSSIAN, seed=1)
    assert loaded.bits_per_byte(text) == model.bits_per_byte(text)
    assert loaded.generate("Собака") == model.generate("Собака")
    assert loaded.zipped() == model.zipped()


def test_the_zip_unpacks_to_a_model_folder(model, tmp_path):
    zipfile.ZipFile(io.BytesIO(model.zipped())).extractall(tmp_path)
    assert explorer.load_model(tmp_path / "your-model").files() == model.files()


@pytest.mark.parametrize("prefix", ["", "a/b/", "windows\\", "../"])
def test_a_folder_that_was_zipped_again_opens(model, prefix):
    files = {prefix + name: content for name, content in model.files().items()}
    litter = {"__MACOSX/._card.json": b"\0", prefix + ".DS_Store": b"\0"}
    assert read_upload([("again.zip", zip_of(files | litter))]).files() == model.files()


def test_a_bundled_decoder_travels_as_a_zip_too():
    tiny = bundled.model("tiny-gpt")
    assert read_upload([("a.zip", tiny.zipped())]).generate("Once", 5) == tiny.generate("Once", 5)


def test_bits_per_byte_is_the_sum_of_a_plain_passs_losses(model):
    text = "Собака видела кошка."
    losses = [each.loss for each in model.predict(model.trace(text))[:-1]]
    assert model.bits_per_byte(text) == pytest.approx(sum(losses) / math.log(2) / 37, rel=1e-5)


@pytest.mark.parametrize("length", [1, 63, 64, 65, 112, 113, 1000])
def test_a_long_text_has_each_token_scored_once_with_some_text_before_it(model, length):
    ids = np.random.default_rng(0).integers(1, model.end_id, size=length)
    surprises = decoder.surprises(model.weights, model.config, ids, model.end_id)
    for at in {0, min(64, length - 1), length // 2, length - 1}:
        first = 0 if at < 64 else min(48 * ((at - 16) // 48), length - 64)
        trace = model.trace_ids(model.frame(ids[first:at].tolist()))
        expected = -model.log_probabilities(trace, -1)[ids[at]].item()
        assert surprises[at] == pytest.approx(expected, rel=1e-4)


def test_an_unknown_character_is_paid_for_byte_by_byte(model):
    assert 4 * model.bits_per_byte("🙂") - model.bits_per_byte("Q") == pytest.approx(3 * 8)


@pytest.mark.parametrize("text", ["", None, b"bytes", ["a"]])
def test_only_text_is_scored(model, text):
    with pytest.raises(InputError, match="as a string"):
        model.bits_per_byte(text)


def test_saving_where_no_folder_can_be_is_refused(model, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Save it elsewhere"):
        model.save(tmp_path / "file" / "model")


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is not a zip"),
        (b"\x80\x04a pickle", "is not a zip"),
        (zip_of({}), "has no card.json"),
        (zip_of({"config.json": "{}", "model.safetensors": ""}), "has no card.json"),
        (zip_of({"card.json": '{"cards": 52}'}), "not a model card"),
        (zip_of({"card.json": "[" * 100_000}), "not a model card"),
        (zip_of({"a/card.json": "", "b/card.json": ""}), "holds 2 models"),
    ],
    ids=range(7),
)
def test_a_foreign_file_is_refused(content, reason):
    with pytest.raises(InputError, match=reason):
        read_zip("a.zip", content)


def test_another_kind_of_model_or_a_later_version_is_refused_by_name(model):
    with pytest.raises(InputError, match="of the kind 'encoder'"):
        read_zip("a.zip", zip_of(with_card(model, kind="encoder")))
    with pytest.raises(InputError, match="format version 3"):
        read_zip("a.zip", zip_of(with_card(model, format_version=3)))


@pytest.mark.parametrize(
    "change",
    [
        *({size: 10**9} for size in ("vocab", "context", "layers", "d_model", "d_mlp")),
        *({"heads": heads} for heads in (0, 3, 32, 4.0, "4")),
        *({"layers": 1}, {"positions": "learned"}, {"positions": []}, {"experts": 8}),
    ],
    ids=str,
)
def test_a_card_that_does_not_fit_its_weights_is_refused_before_it_is_built(
    model, tmp_path, change
):
    files = with_card(model, config=model.card.config | change)
    with pytest.raises(InputError, match="damaged"):
        read_zip("a.zip", zip_of(files))
    model.save(tmp_path)
    (tmp_path / "card.json").write_text(files["card.json"])
    with pytest.raises(InputError, match="damaged"):
        explorer.load_model(tmp_path)


def test_files_that_are_missing_mixed_up_or_not_numbers_are_refused(model):
    files = model.files()
    weights = safetensors.torch.load(files["weights.safetensors"])
    weights["final_norm.bias"][0] = torch.nan
    for reason, spoiled in {
        "no tokenizer.json": {"card.json": files["card.json"]},
        "another model": files | {"tokenizer.json": '{"merges": []}'},
        "tokenizer.json cannot be read": files | {"tokenizer.json": '{"merges": [[1.0, null]]}'},
        "not finite": files | {"weights.safetensors": safetensors.torch.save(weights)},
        "damaged": files | {"weights.safetensors": files["weights.safetensors"][:-9]},
    }.items():
        with pytest.raises(InputError, match=reason):
            read_zip("a.zip", zip_of(spoiled))


def test_a_zip_that_is_cut_or_changed_anywhere_is_refused_or_gives_the_same_model(model):
    whole = model.zipped()
    rng = np.random.default_rng(0)
    places = [*rng.integers(len(whole), size=20), *range(0, 60, 2), *range(-240, 0, 2)]
    refused = 0
    for at in places:
        changed = bytearray(whole)
        changed[at] ^= 0x55
        for content in (whole[:at], bytes(changed)):
            try:
                assert read_zip("a.zip", content).files() == model.files()
            except InputError:
                refused += 1
    assert refused > len(places)


def test_an_oversized_model_is_refused_packed_or_unpacked(model, monkeypatch):
    monkeypatch.setattr(decoder_files, "MOST_BYTES", 200_000)
    swelling = zip_of(model.files() | {"weights.safetensors": bytes(1_000_000)})
    assert len(swelling) < 200_000
    for content in (swelling, b"PK" + bytes(200_000)):
        with pytest.raises(InputError, match="too large"):
            read_zip("a.zip", content)


def test_a_model_that_python_opens_may_be_too_large_for_the_pages(model):
    content = zip_of(with_card(model, config=model.card.config | {"context": 4096}))
    assert read_zip("a.zip", content).window == 4095
    with pytest.raises(InputError, match="context = 4,096"):
        read_upload([("a.zip", content)])
    with pytest.raises(InputError, match="a model is one"):
        read_upload([("a.zip", content)] * 2)


@pytest.mark.parametrize(
    ("sizes", "limit"),
    [
        ({"d_model": 4, "heads": 2, "d_mlp": 1_000_000}, "4,096"),
        ({"d_model": 2048}, "1,024"),
        ({"context": 256, "layers": 8, "heads": 16}, f"{decoder_files.MOST_NUMBERS:,}"),
        ({"context": 256, "vocab": 20_000}, f"{decoder_files.MOST_NUMBERS:,}"),
        ({"context": 256, "d_model": 800}, f"{decoder_files.MOST_PRODUCTS:,}"),
    ],
    ids=str,
)
def test_a_costly_pass_is_refused_by_the_card_alone(model, sizes, limit):
    files = with_card(model, config=model.card.config | sizes)
    with pytest.raises(InputError, match=f"take 1 to {limit}"):
        read_upload([("a.zip", zip_of(files | {"weights.safetensors": b""}))])


def test_lists_that_would_swell_are_refused_unread(model):
    files = model.files()
    lists = "[" + "[]," * 400_000 + "[]]"
    tensors = len(lists).to_bytes(8, "little") + lists.encode()
    for limit, spoiled in [
        ("1 MB", {"card.json": lists}),
        ("1 MB", {"tokenizer.json": lists}),
        ("1 MB", {"weights.safetensors": tensors}),
        ("1,000 files", dict.fromkeys(map(str, range(1000)), "")),
    ]:
        with pytest.raises(InputError, match=limit):
            read_upload([("a.zip", zip_of(files | spoiled))])


def test_a_saved_model_quotes_nothing_and_writes_its_own_examples(model):
    assert model.example in text_of(RUSSIAN)
    assert not set(json.dumps(json.loads(model.files()["card.json"]), ensure_ascii=False)) & set(
        RUSSIAN.replace(" ", "")
    )
    loaded = read_zip("a.zip", model.zipped())
    for written in (loaded.example, loaded.passage):
        assert set(written) & set(RUSSIAN.replace(" ", ""))
        assert written not in text_of(RUSSIAN)


def test_an_earlier_card_keeps_its_quotations_until_it_is_saved_again(model):
    loaded = read_zip("a.zip", zip_of(with_card(model, training=model.card.training)))
    assert (loaded.example, loaded.passage) == (model.example, model.passage)
    assert loaded.files() == model.files()
