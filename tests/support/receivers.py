"""A server on loopback that takes webhooks and pushes, and a device that reads the pushes.

The push checks follow RFC 8291 and RFC 8292 directly, so they share no code with the site.
"""

import json
import os
import threading
import time
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode


class Request(NamedTuple):
    path: str
    headers: Message
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class ReceiverServer(ThreadingHTTPServer):
    """`answers` maps a path to a status, or to a function that writes the answer itself."""

    request_queue_size = 256

    def __init__(self, tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.received, self.answers, self.connections = [], {}, 0
        self.delay_seconds = 0
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.shutdown()
        self.server_close()

    def verify_request(self, request, address):
        self.connections += 1
        return True

    def handle_error(self, request, address):
        """The site hangs up on some answers, as it should."""

    def take(self, path=None):
        """The requests received since last asked."""
        found = [request for request in self.received if path in (None, request.path)]
        for request in found:
            self.received.remove(request)
        return found

    def wait_for(self, path=None, seconds=20):
        give_up = time.monotonic() + seconds
        while not (found := self.take(path)):
            assert time.monotonic() < give_up, "Nothing arrived."
            time.sleep(0.02)
        return found

    def hang(self, handler):
        self.released.wait(60)
        handler.answer(200)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.received.append(Request(self.path, self.headers, body))
        time.sleep(self.server.delay_seconds)
        answer = self.server.answers.get(self.path, 201)
        answer(self) if callable(answer) else self.answer(answer)

    do_GET = do_POST

    def answer(self, status, headers=(), body=b"private words of the receiver"):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class Device:
    def __init__(self):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.public = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    def subscription(self, endpoint):
        keys = {"p256dh": self.public, "auth": self.auth}
        return {"endpoint": endpoint, **{name: urlsafe_base64_encode(key) for name, key in keys.items()}}

    def read(self, request, site_key):
        """The payload of a push that is signed with this key, for this service, and encrypted for us."""
        check_vapid(request, site_key)
        assert request.headers["Content-Encoding"] == "aes128gcm"
        assert int(request.headers["TTL"]) > 0
        body = request.body
        assert len(body) <= 4096
        salt, sender, encrypted = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), _public_key(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.public + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, encrypted, None).rstrip(b"\0")
        assert padded[-1] == 2
        return json.loads(padded[:-1])


def check_vapid(request, site_key):
    scheme, _, rest = request.headers["Authorization"].partition(" ")
    fields = dict(part.strip().split("=", 1) for part in rest.split(","))
    assert (scheme, fields["k"]) == ("vapid", site_key)
    signed, _, signature = fields["t"].rpartition(".")
    raw = urlsafe_base64_decode(signature)
    numbers = encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
    _public_key(urlsafe_base64_decode(site_key)).verify(numbers, signed.encode(), ec.ECDSA(SHA256()))
    header, claims = (json.loads(urlsafe_base64_decode(part)) for part in signed.split("."))
    assert header["alg"] == "ES256"
    assert claims["aud"] == f"http://{request.headers['Host']}"
    assert time.time() < claims["exp"] <= time.time() + 24 * 3600
    assert claims["sub"].startswith("mailto:") and "@" in claims["sub"]


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
