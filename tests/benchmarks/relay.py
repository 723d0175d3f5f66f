"""A relay on loopback that notes a browser's traffic. Playwright misses what a browser asks for itself."""

import re
import select
import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

FILE_REQUEST = re.compile(rb"(?:GET|POST) (?!/ws/)(\S+) HTTP/1")


class Relay(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.port, self.url = port, f"http://127.0.0.1:{self.server_address[1]}"
        self.paths, self.bytes_received = [], 0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class _Connection(BaseRequestHandler):
    def handle(self):
        relay, browser = self.server, self.request
        with suppress(ConnectionError), socket.create_connection(("127.0.0.1", relay.port)) as site:
            while data := (sender := select.select([browser, site], [], [])[0][0]).recv(2**16):
                if sender is site:
                    relay.bytes_received += len(data)
                    browser.sendall(data)
                else:
                    relay.paths += map(bytes.decode, FILE_REQUEST.findall(data))
                    site.sendall(data)
