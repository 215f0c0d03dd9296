import hashlib
import io
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from parsing import english


def archive():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as tar:
        entry = tarfile.TarInfo(f"site-packages/{english.PACKAGE}/{english.RELEASE}/meta.json")
        entry.size = 2
        tar.addfile(entry, io.BytesIO(b"{}"))
    return packed.getvalue()


@pytest.fixture
def channel(tmp_path, monkeypatch):
    """A server on this machine in place of the real channel, with a tiny package."""
    package = archive()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            self.send_response(server.status)
            self.send_header("Content-Length", str(len(package)))
            self.end_headers()
            self.wfile.write(package)

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests, server.status = 0, 200
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("SCENELOOM_MODELS", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr(
        english, "_archive_url", lambda: f"http://127.0.0.1:{server.server_port}/m-1-0.tar.bz2"
    )
    monkeypatch.setattr(english, "_SHA256", hashlib.sha256(package).hexdigest())
    yield server
    server.shutdown()
    server.server_close()


def test_callers_who_ask_at_once_share_one_download(channel, tmp_path):
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: (english.fetch() / "meta.json").read_text(), range(4)))
    assert (found, channel.requests) == (["{}"] * 4, 1)


def test_a_failed_download_says_what_is_missing_and_can_be_tried_again(channel, tmp_path):
    channel.status = 404
    with pytest.raises(english.ModelUnavailable, match=f"copy it to {tmp_path / english.RELEASE}"):
        english.fetch()
    channel.status = 200
    assert english.fetch().is_dir()


def test_a_download_with_the_wrong_checksum_is_not_kept(channel, tmp_path, monkeypatch):
    monkeypatch.setattr(english, "_SHA256", "0" * 64)
    with pytest.raises(english.ModelUnavailable):
        english.fetch()
    assert not any(path.is_dir() for path in tmp_path.iterdir())
