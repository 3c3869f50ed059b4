"""A web server on loopback, from which the tests download."""

import hashlib
import io
import os
import threading
import zipfile
from contextlib import contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

from wordwalk.io import download


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if (content := self.server.files.get(self.path)) is None:
            self.send_error(404)
            return
        self.send_response(200)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def listening():
    """A server that answers from its `files`, by path, and lists what it was `asked`. A proxy is asked whole URLs."""
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.files, server.asked, server.url = {}, [], f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def serving(monkeypatch):
    """A server in the place of GitHub, reached through no proxy."""
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with listening() as server:
        monkeypatch.setattr(download, "HOST", server.url)
        yield server


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(content := io.BytesIO(), "w", compression) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def publish_wordnet(server, folder, monkeypatch):
    """Serve the WordNet in a folder as the one to download. Returns its path on the server, and the zip's files."""
    files = {f"wordnet/{file.name}": file.read_bytes() for file in sorted(folder.iterdir())}
    listing = "".join(f"{hashlib.sha256(content).hexdigest()}  {name}\n" for name, content in files.items())
    upstream = replace(download.WORDNET, sha256=hashlib.sha256(listing.encode()).hexdigest())
    monkeypatch.setattr(download, "WORDNET", upstream)
    server.files[path := f"/{upstream.commit}/{upstream.path}"] = zipped(files)
    return path, files
