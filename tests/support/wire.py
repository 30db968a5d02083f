"""HTTP by hand, for clients that misbehave."""

import http.client
import socket

from support.service import Client, Response


def head(path: str, *headers: str, method: str = "POST") -> bytes:
    lines = (f"{method} {path} HTTP/1.1", "Host: test", *headers, "", "")
    return "\r\n".join(lines).encode("latin-1")


def post(path: str, body: bytes, *headers: str) -> bytes:
    return head(path, f"Content-Length: {len(body)}", *headers) + body


def send(client: Client, data: bytes) -> socket.socket:
    connection = client.connect()
    connection.sendall(data)
    return connection


def receive(connection: socket.socket) -> Response:
    with http.client.HTTPResponse(connection) as reply:
        reply.begin()
        return Response(reply.status, reply.headers, reply.read(), 0, 0)


def exchange(client: Client, data: bytes) -> Response:
    with send(client, data) as connection:
        return receive(connection)


def is_closed(connection: socket.socket) -> bool:
    """Whether the server has closed a connection on which no data is due."""
    timeout = connection.gettimeout()
    connection.setblocking(False)
    try:
        return connection.recv(1) == b""
    except BlockingIOError:
        return False
    except ConnectionError:
        return True
    finally:
        connection.settimeout(timeout)
