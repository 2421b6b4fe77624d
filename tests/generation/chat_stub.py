"""A chat server on loopback, whose replies a test chooses."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish_reason="stop", **message):
    choice = {"message": {"content": content, **message}, "finish_reason": finish_reason}
    return {"choices": [choice]}


class Stub:
    """`reply` is a text, a JSON body, (status, body, headers), or a function of the request."""

    def __init__(self, reply):
        self.reply, self.requests, self.headers = reply, [], []
        stub = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                stub.requests.append(asked)
                stub.headers.append(self.headers)
                given = stub.reply(asked) if callable(stub.reply) else stub.reply
                given = completion(given) if isinstance(given, str) else given
                status, body, headers = given if isinstance(given, tuple) else (200, given, {})
                data = json.dumps(body).encode()
                self.send_response(status if self.path == "/v1/chat/completions" else 404)
                for name, value in {"Content-Length": len(data), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(data)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a client may have given up
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
