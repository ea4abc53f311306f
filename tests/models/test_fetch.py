"""Downloading open models, from a stand-in hub on loopback."""

import json
import signal
import subprocess
import sys
import threading
from collections import deque
from types import SimpleNamespace

import pytest
import transformers
from huggingface_hub import constants, file_download, get_session

import explorer
from explorer import InputError
from explorer.cli import main
from explorer.models.hub import download, files
from tests.models.stand_in_hub import COMMIT, NAME, StandInHub

TEXT = "the cat sat"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with StandInHub() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        settings = {
            "HF_ENDPOINT": server.url,
            "HF_HUB_CACHE": str(tmp_path / "cache"),
            "HF_HUB_DISABLE_IMPLICIT_TOKEN": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "HF_HUB_OFFLINE": "0",
            "NO_PROXY": "127.0.0.1",
        }
        for name, value in settings.items():  # For other processes.
            monkeypatch.setenv(name, value)
        # This process read its environment when it imported huggingface_hub.
        files_at = server.url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", files_at)
        monkeypatch.setattr(constants, "ENDPOINT", server.url)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", settings["HF_HUB_CACHE"])
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture(scope="module")
def sharded(hub_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sharded")
    network = transformers.GPT2LMHeadModel.from_pretrained(hub_folder("gpt2"))
    network.save_pretrained(folder, max_shard_size="20KB")
    (folder / "tokenizer.json").write_bytes((hub_folder("gpt2") / "tokenizer.json").read_bytes())
    assert len(files.shards_in(folder / files.INDEX)) > 1
    return folder


def fetch(name=NAME):
    deque(files.fetch(name), maxlen=0)
    return files.find(name)


def weights_sent(hub):
    return [name for name in hub.sent if name.endswith((".safetensors", ".bin"))]


def assert_opens_as(folder):
    fetched, original = (explorer.load_model(f"hf:{each}") for each in (NAME, folder))
    assert fetched.predict(fetched.trace(TEXT)) == original.predict(original.trace(TEXT))


def test_the_configuration_comes_first_the_weights_last_and_code_never(hub, hub_folder):
    hub.offer(hub_folder("chat"))
    hub.files |= {"modeling.py": b"raise SystemExit", "pytorch_model.bin": b"\x80\x04"}
    folder = fetch()
    assert (hub.sent[0], hub.sent[-1]) == (files.CONFIG, files.WEIGHTS)
    assert {path.name for path in folder.iterdir()} == set(hub.files) - {
        "modeling.py",
        "pytorch_model.bin",
    }
    hub.sent.clear()
    assert isinstance(explorer.load_model(f"hf:{NAME}").chat("Hello", 3), str)
    assert hub.sent == []


def test_of_several_copies_of_the_weights_one_is_fetched(hub, hub_folder, sharded):
    hub.offer(sharded)
    hub.offer(hub_folder("gpt2"))
    hub.files["model.fp16.safetensors"] = b"half"
    folder = fetch()
    assert weights_sent(hub) == [files.WEIGHTS]
    for name, data in hub.files.items():  # As another program may leave them in the cache.
        (folder / name).write_bytes(data)
    assert files.find(NAME) == folder
    assert_opens_as(hub_folder("gpt2"))


def test_shards_are_whole_only_with_their_index_and_each_other(hub, hub_folder, sharded):
    hub.offer(sharded)
    hub.files["model.fp16.safetensors"] = b"half"
    folder = fetch()
    shards = files.shards_in(sharded / files.INDEX)
    assert weights_sent(hub) == shards
    for name in (files.INDEX, shards[-1], "tokenizer.json"):
        (folder / name).unlink()
        assert files.find(NAME) is None
        assert fetch() == folder
    assert_opens_as(hub_folder("gpt2"))


@pytest.mark.parametrize(
    ("absent", "reason"), [(files.INDEX, "their index"), ("tokenizer.json", "no tokenizer")]
)
def test_a_model_that_lacks_a_part_is_refused_before_its_weights(hub, sharded, absent, reason):
    hub.offer(sharded)
    del hub.files[absent]
    with pytest.raises(InputError, match=reason):
        fetch()
    assert weights_sent(hub) == []


@pytest.mark.parametrize(
    ("config", "reason"),
    [
        ({"model_type": "vit"}, "not a model of text"),
        ({"model_type": "whisper"}, "not a model of text"),
        ({"model_type": "clip"}, "not a model of text"),
        ({"model_type": "mamba"}, "no attention heads"),
        ({"model_type": "homemade", "auto_map": {"AutoModel": "modeling.Net"}}, "never run"),
        ({"model_type": "llama", "quantization_config": {"quant_method": "gptq"}}, "quantised"),
        ({"model_type": "llama", "hidden_size": "wide"}, "cannot be read"),
        ({}, "model_type"),
    ],
)
def test_an_unusable_model_is_refused_by_its_configuration_alone(hub, hub_folder, config, reason):
    hub.offer(hub_folder("gpt2"))
    hub.files[files.CONFIG] = json.dumps(config).encode()
    with pytest.raises(InputError, match=reason):
        fetch()
    assert hub.sent == [files.CONFIG]


def test_a_gated_model_and_a_wrong_name_are_not_blamed_on_the_connection(hub, hub_folder):
    hub.offer(hub_folder("gpt2"))
    hub.is_gated = True
    for name, reason in [(NAME, "gated: accept its terms"), ("someone/else", "no public model")]:
        with pytest.raises(InputError, match=reason) as refusal:
            fetch(name)
        assert "connection" not in str(refusal.value)


def test_a_hub_that_is_out_of_reach_is_told_from_one_that_stalls():
    httpx = sys.modules[type(get_session()).__module__.partition(".")[0]]
    assert "cannot be reached" in download.explain(httpx.ConnectError(""))
    assert "stalled" in download.explain(httpx.ReadTimeout(""))


def test_a_stalled_download_ends_with_a_reason_and_can_be_tried_again(hub, hub_folder, monkeypatch):
    hub.offer(hub_folder("gpt2"))
    fetch().joinpath(files.WEIGHTS).resolve().unlink()
    hub.stalls_in = files.WEIGHTS
    with monkeypatch.context() as impatient:
        impatient.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.2)
        impatient.setattr(file_download, "time", SimpleNamespace(sleep=lambda _seconds: None))
        with pytest.raises(InputError, match="stalled"):
            fetch()
    assert files.find(NAME) is None
    hub.stalls_in = None
    assert_opens_as(hub_folder("gpt2"))


@pytest.mark.skipif(sys.platform == "win32", reason="It has no SIGINT to send.")
def test_ctrl_c_ends_the_command_while_the_hub_still_holds_the_line(hub, hub_folder, monkeypatch):
    hub.offer(hub_folder("gpt2"))
    hub.stalls_in = files.CONFIG  # Before torch is imported, which keeps this test quick.
    monkeypatch.setenv("HF_HUB_DOWNLOAD_TIMEOUT", "3600")
    program = (
        "import signal, sys; from explorer.cli import main;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main())"
    )
    with subprocess.Popen([sys.executable, "-c", program, "fetch", NAME]) as command:
        try:
            assert hub.has_stalled.wait(120)
            command.send_signal(signal.SIGINT)
            assert command.wait(120) == 130
        finally:
            command.kill()
    assert files.find(NAME) is None


def test_fetch_reports_each_model_and_goes_on_after_a_failure(hub, hub_folder, capsys):
    hub.offer(hub_folder("gpt2"))
    assert main(["fetch", "nobody/nothing", NAME]) == 2
    printed = capsys.readouterr()
    assert f"{NAME} is on this machine" in printed.out
    assert "nobody/nothing could not be downloaded" in printed.err


def test_fetch_knows_a_sentence_encoder_by_the_name_that_its_page_gives(hub, capsys):
    assert main(["fetch", "all-MiniLM-L6-v2"]) == 2  # The stand-in hub has no such model.
    assert "sentence-transformers/all-MiniLM-L6-v2 could not be" in capsys.readouterr().err


def test_a_download_that_is_cut_off_leaves_no_model_and_goes_on_later(hub, hub_folder, monkeypatch):
    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda _seconds: None))
    hub.offer(hub_folder("gpt2"))
    hub.cuts_off = files.WEIGHTS
    with pytest.raises(InputError, match="cut off"):
        fetch()
    assert files.find(NAME) is None
    hub.cuts_off = None
    hub.sent.clear()
    assert_opens_as(hub_folder("gpt2"))
    assert [name for name in hub.sent if name in hub.files] == [files.WEIGHTS]


@pytest.mark.parametrize(
    ("name", "size", "limit"),
    [
        (files.WEIGHTS, 11 * 10**9, "10,000 MB"),
        ("tokenizer.json", 11 * 10**9, "10,000 MB"),
        (files.CONFIG, 11 * 10**6, "10 MB"),
    ],
)
def test_too_large_a_download_is_refused_before_it_starts(hub, hub_folder, name, size, limit):
    hub.offer(hub_folder("gpt2"))
    hub.claimed_sizes[name] = size
    with pytest.raises(InputError, match=limit):
        fetch()
    assert not {name, files.WEIGHTS} & set(hub.sent)


def test_a_higher_limit_is_still_bounded_by_the_disk(hub, hub_folder, monkeypatch):
    hub.offer(hub_folder("gpt2"))
    hub.claimed_sizes[files.WEIGHTS] = 10**17
    monkeypatch.setenv(download.LIMIT, str(10**12))
    with pytest.raises(InputError, match="the disk has"):
        fetch()


def test_an_offered_model_is_asked_for_only_at_its_pinned_revision(hub, hub_folder, monkeypatch):
    assert set(files.DEFAULTS) < set(files.PINNED)
    hub.offer(hub_folder("gpt2"))
    monkeypatch.setitem(files.PINNED, NAME, (COMMIT, 1))
    assert fetch("tiny").name == COMMIT
    assert all(COMMIT in path for path in hub.asked if NAME in path)
    monkeypatch.setitem(files.PINNED, NAME, ("d1" * 20, 1))
    assert files.find(NAME) is None


def test_progress_never_falls_with_xets_two_counts_or_a_fresh_start(monkeypatch):
    from huggingface_hub.utils._xet_progress_reporting import XetDownloadProgressReporter

    transfer = download.Transfer(NAME)
    transfer.size = 100
    seen = []

    def as_xet_would(*_names, revision, tqdm_class):
        for counts in ([(40, 0), (40, 10), (60, 50)], [(10, 0), (90, 20), (120, 100)]):
            with XetDownloadProgressReporter(
                reconstruction_desc="", total=100, log_level=0, tqdm_class=tqdm_class
            ) as reporter:
                for come, written in counts:
                    report = SimpleNamespace(
                        total_bytes=100,
                        total_bytes_completed=written,
                        total_transfer_bytes_completed=come,
                        total_bytes_completion_rate=1,
                        total_transfer_bytes_completion_rate=1,
                    )
                    reporter.update_progress(report)
                    seen.append(transfer.come)
        return "."

    monkeypatch.setattr(download, "hf_hub_download", as_xet_would)
    transfer._fetch(SimpleNamespace(filename=files.WEIGHTS, file_size=100))
    assert seen == [40, 40, 60, 60, 90, 100]


def test_offline_the_advice_is_not_to_fetch(hub, monkeypatch, capsys):
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    assert main(["fetch", NAME]) == 2
    said = capsys.readouterr().err
    assert "HF_HUB_OFFLINE" in said
    assert "fetch" not in said


def test_an_encoder_whose_network_alone_is_here_gets_its_settings(hub, hub_folder):
    hub.offer(hub_folder("bert"))
    for name in hub.files:  # As transformers would.
        file_download.hf_hub_download(NAME, name)
    kinds = {"": "Transformer", "1_Pooling": "Pooling"}
    modules = [
        {"name": kind, "path": path, "type": f"sentence_transformers.models.{kind}"}
        for path, kind in kinds.items()
    ]
    hub.files[files.MODULES] = json.dumps(modules).encode()
    pooling = {"embedding_dimension": 16, "pooling_mode": ["cls", "max"]}
    hub.files["1_Pooling/config.json"] = json.dumps(pooling).encode()
    assert explorer.embed_sentences([TEXT], f"hf:{NAME}").shape == (1, 32)
    assert weights_sent(hub) == [files.WEIGHTS]


def test_a_plain_network_used_as_an_encoder_needs_the_hub_only_once(hub, hub_folder):
    hub.offer(hub_folder("bert"))
    explorer.embed_sentences([TEXT], f"hf:{NAME}")
    hub.asked.clear()
    explorer.embed_sentences([TEXT], f"hf:{NAME}")
    assert hub.asked == []
