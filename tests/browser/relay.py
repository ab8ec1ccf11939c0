"""A relay on loopback between the browser and the server, whose connections can be cut."""

import socket
from contextlib import suppress
from threading import Event, Thread

PING = 100  # bytes, at most, of a message that only keeps a connection alive


class Relay:
    def __init__(self, port):
        self.target, self.sockets, self.swallows = ("127.0.0.1", port), [], False
        self.swallowed = Event()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        Thread(target=self._accept, daemon=True).start()

    def cut(self):
        """Ends every connection. New ones are passed on as before."""
        sockets, self.sockets, self.swallows = self.sockets, [], False
        self.swallowed.clear()
        for each in sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
            each.close()

    def close(self):
        self.listener.shutdown(socket.SHUT_RDWR)
        self.listener.close()
        self.cut()

    def _accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                try:
                    far = socket.create_connection(self.target)
                except OSError:
                    near.close()
                    continue
                self.sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    Thread(target=self._pass_on, args=ends, daemon=True).start()

    def _pass_on(self, source, sink):
        """While `swallows` is set, the connection looks alive and nothing arrives, as after a sleep."""
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.swallows:
                    sink.sendall(data)
                elif len(data) > PING:
                    self.swallowed.set()
            if not self.swallows:
                sink.shutdown(socket.SHUT_WR)
