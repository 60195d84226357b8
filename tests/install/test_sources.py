"""Each route to a pinned source, from an empty cache. A local server is upstream and mirror."""

import hashlib
import http.server
import io
import socket
import tarfile
import tempfile
import threading
from functools import partial
from pathlib import Path

from installed import ROOT, OutsideTest

PROJECT = """
cmake_minimum_required(VERSION 3.20)
project(sample LANGUAGES NONE)
include("{root}/engine/cmake/Sources.cmake")
set(QUIVER_SOURCE_TIMEOUT 1)
quiver_pin(toy 2 {hashes[2]} ${{UPSTREAM}}/toy-2.tar pool/toy_2.orig.tar)
quiver_pin(toy 1 {hashes[1]} ${{UPSTREAM}}/toy-1.tar pool/toy_1.orig.tar)
quiver_unpack(toy ${{PROJECT_BINARY_DIR}}/toy)
"""


def tarball(version):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        member = tarfile.TarInfo(f"toy-{version}/version")
        member.size = 1
        archive.addfile(member, io.BytesIO(b"%d" % version))
    return data.getvalue()


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.requests += 1


class SourcesTest(OutsideTest):
    def setUp(self):
        self.work = Path(tempfile.mkdtemp(dir=self.folder))
        self.server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), partial(QuietHandler, directory=self.work))
        self.server.requests = 0
        threading.Thread(target=self.server.serve_forever, args=(0.01,)).start()
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        address = f"http://127.0.0.1:{self.server.server_port}"
        self.upstream = f"{address}/upstream"
        hashes = {version: hashlib.sha256(tarball(version)).hexdigest() for version in (1, 2)}
        self.put("CMakeLists.txt", PROJECT.format(root=ROOT, hashes=hashes).encode())
        self.put("apt/sources.list", f"deb {address}/mirror stable main\n".encode())
        self.put("apt.conf", f'Dir::Etc "{self.work}/apt";\n'.encode())

    def put(self, name, data):
        (self.work / name).parent.mkdir(parents=True, exist_ok=True)
        (self.work / name).write_bytes(data)

    def configure(self, *options, status=0, folder=""):
        """Returns the version that was unpacked, or the message."""
        output = self.call("cmake", "-S", self.work, "-B", self.work / "build", *options,
                           f"-DUPSTREAM={self.upstream}", status=status, QUIVER_SOURCES=folder,
                           APT_CONFIG=self.work / "apt.conf", no_proxy="127.0.0.1")
        return output if status else int((self.work / "build/toy/version").read_text())

    def test_upstream_alone_is_enough_and_is_asked_once(self):
        self.put("apt/sources.list", b"")
        self.put("upstream/toy-2.tar", tarball(2))
        self.assertEqual([self.configure(), self.configure(), self.server.requests], [2, 2, 1])

    def test_the_mirror_alone_is_enough(self):
        self.put("mirror/pool/toy_2.orig.tar", tarball(2))
        self.assertEqual(self.configure(), 2)

    def test_a_mirror_that_dropped_the_version_gives_the_last_resort(self):
        self.put("mirror/pool/toy_1.orig.tar", tarball(1))
        self.assertEqual(self.configure(), 1)

    def test_a_folder_needs_no_network(self):
        self.put("kept/toy-2.tar", tarball(2))
        self.put("kept/toy_1.orig.tar", tarball(1))
        self.assertEqual(self.configure(f"-DQUIVER_SOURCES={self.work}/kept"), 2)
        self.assertEqual(self.configure("-DQUIVER_TOY_VERSION=1"), 1)
        self.assertEqual(self.configure("-DQUIVER_SOURCES="), 1)  # the build has its own copy
        self.assertEqual(self.server.requests, 0)

    def test_a_server_that_never_answers_is_given_up(self):
        silent = socket.create_server(("127.0.0.1", 0))
        self.addCleanup(silent.close)
        self.upstream = f"http://127.0.0.1:{silent.getsockname()[1]}"
        self.put("mirror/pool/toy_2.orig.tar", tarball(2))
        self.assertEqual(self.configure(), 2)

    def test_a_wrong_checksum_is_refused_on_every_route(self):
        for name in ("build/sources/toy-2.tar", "upstream/toy-2.tar", "mirror/pool/toy_2.orig.tar"):
            self.put(name, tarball(3))
        message = " ".join(self.configure(status=1).split()).partition("These were tried")[2]
        self.assertEqual(message.count("refused, because its SHA-256"), 3)
        self.assertFalse((self.work / "build/toy").exists())

    def test_when_all_fail_the_message_says_what_to_put_where(self):
        message = self.configure(status=1)
        self.assertIn(f"{self.upstream}/toy-2.tar", message)
        self.assertIn(hashlib.sha256(tarball(2)).hexdigest(), message)
        self.assertIn(f"{self.work}/build/sources\n", message)
        self.put("build/sources/toy-2.tar", tarball(2))
        self.assertEqual(self.configure(), 2)

    def test_the_variable_mends_a_build_that_failed(self):
        self.assertIn(f"{self.work}/kept", self.configure(status=1, folder=self.work / "kept"))
        self.put("other/toy-2.tar", tarball(2))
        self.assertEqual(self.configure(folder=self.work / "other"), 2)
