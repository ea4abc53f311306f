from explorer.jobs.requests import Request
from explorer.models.hub import files
from explorer.views.common.model_picker import find_or_download
from explorer.views.headless import ImpatientPage


def test_an_added_models_download_gives_its_size_once_the_hub_has_told_it(monkeypatch):
    def doing(*reports):
        monkeypatch.setattr(Request, "progress", list(reports))
        page = ImpatientPage({})
        assert find_or_download(page, "added", "somebody/added") is None
        return page.layout.above[0].doing

    monkeypatch.setattr(files, "find", lambda _: None)
    assert "MB" not in doing() + doing(files.DownloadProgress(0.0))
    assert "1,234 MB" in doing(files.DownloadProgress(0.0), files.DownloadProgress(0.1, 1234e6))
