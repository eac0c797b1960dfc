import hashlib
import io
import tarfile
import threading
from dataclasses import replace
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from reader.rules import english_model
from reader.rules.english_model import Package, Unavailable, install


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def package(tmp_path):
    archive = tmp_path / "toy-1-0.tar.bz2"
    with tarfile.open(archive, "w:bz2") as tar:
        entry = tarfile.TarInfo("site-packages/toy-1/meta.json")
        entry.size = 2
        tar.addfile(entry, io.BytesIO(b"{}"))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        url, content = f"http://127.0.0.1:{server.server_port}/{archive.name}", archive.read_bytes()
        yield Package(url, hashlib.sha256(content).hexdigest(), len(content), "site-packages/toy-1")
        server.shutdown()


def test_the_model_arrives_once_with_a_progress_bar(package, tmp_path, capsys):
    folder = install(package, tmp_path / "home")
    assert (folder / "meta.json").read_text() == "{}"
    printed = capsys.readouterr()
    assert (printed.out, "Fetching" in printed.err) == ("", True)
    assert install(replace(package, url=package.url + ".gone"), tmp_path / "home") == folder


@pytest.mark.parametrize("fault", ["checksum", "missing"])
def test_a_failed_download_leaves_nothing(package, tmp_path, fault):
    broken = {
        "checksum": replace(package, sha256="0" * 64),
        "missing": replace(package, url=package.url.replace("toy", "gone")),
    }
    with pytest.raises(Unavailable):
        install(broken[fault], tmp_path / "home")
    assert list((tmp_path / "home").iterdir()) == []


def test_a_missing_parser_is_reported_on_standard_error(package, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(
        english_model, "install", partial(install, replace(package, sha256="0"), tmp_path / "home")
    )
    assert english_model.parser.__wrapped__() is None
    assert "whymath setup" in capsys.readouterr().err
