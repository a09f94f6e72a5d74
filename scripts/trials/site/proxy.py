"""The trial's outside world: python3 proxy.py FOLDER USER:PASSWORD

FOLDER is served with TLS at 127.0.0.1:443, which the machines cannot reach, and a proxy that asks for that
password leads there from 10.99.0.1:3128. It passes no other host on.
"""

import base64
import functools
import http.server
import select
import socket
import ssl
import sys
import threading

folder, login = sys.argv[1:]


class Proxy(http.server.BaseHTTPRequestHandler):
    def do_CONNECT(self) -> None:
        if self.headers["Proxy-Authorization"] != f"Basic {base64.b64encode(login.encode()).decode()}":
            return self.send_error(407)
        if self.path != "mirror.example:443":
            return self.send_error(403)
        with socket.create_connection(("127.0.0.1", 443)) as server:
            self.send_response(200)
            self.end_headers()
            other = {self.connection: server, server: self.connection}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


files = http.server.ThreadingHTTPServer(
    ("127.0.0.1", 443), functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
)
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("mirror.crt", "mirror.key")
files.socket = tls.wrap_socket(files.socket, server_side=True)
threading.Thread(target=files.serve_forever).start()
http.server.ThreadingHTTPServer(("10.99.0.1", 3128), Proxy).serve_forever()
