"""HAProxy with the shipped configuration, in front of real instances.

As under Compose, the replicas share a port, each has an address of its own, and HAProxy finds them
by DNS. Here the addresses are all on loopback, and the name server is a thread.
"""

import shutil
import socket
import socketserver
import struct
import subprocess
import threading
from contextlib import ExitStack
from urllib.request import ProxyHandler, build_opener

import yaml
from shipping import free_port

from support.service import PATIENCE_S, ROOT, Client, Service, wait_until

COMPOSED = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]["replica"]
HAPROXY = shutil.which("haproxy") or "/usr/sbin/haproxy"
HOSTS = ["127.0.0.1", "127.0.0.2", "127.0.0.3"]


class NameServer(socketserver.BaseRequestHandler):
    """Answers any question with an A record for each of HOSTS (RFC 1035, section 4.1)."""

    def handle(self) -> None:
        query, channel = self.request
        question = query[12 : query.index(0, 12) + 5]
        header = query[:2] + struct.pack(">5H", 0x8180, 1, len(HOSTS), 0, 0)
        record = struct.pack(">3HIH", 0xC00C, 1, 1, 60, 4)
        answers = b"".join(record + socket.inet_aton(host) for host in HOSTS)
        channel.sendto(header + question + answers, self.client_address)


class Cluster(Client):
    def __init__(self, stack: ExitStack, *flags: str) -> None:
        """The flags go to every replica, and all of it stops when the stack closes."""
        super().__init__(free_port())
        self._flags, self._replica_port = flags, free_port()
        self._started = stack.enter_context(ExitStack())
        self.replicas: dict[str, Service] = {}
        for host in HOSTS:
            self.start(host)
        stack.callback(self.kill, *HOSTS)  # sooner than draining them

        names = stack.enter_context(socketserver.UDPServer(("127.0.0.1", 0), NameServer))
        threading.Thread(target=names.serve_forever, args=[0.05]).start()
        stack.callback(names.shutdown)
        haproxy = subprocess.Popen(
            [HAPROXY, "-db", "-q", "-f", ROOT / "server/deploy/haproxy.cfg"],
            env={
                "LISTEN": f"127.0.0.1:{self.port}",
                "NAMESERVER": f"127.0.0.1:{names.server_address[1]}",
                "REPLICAS": f"replica:{self._replica_port}",
            },
        )
        stack.callback(stack.enter_context(haproxy).kill)
        wait_until(lambda: all(self.statuses(host, "/readyz") for host in HOSTS))

    def start(self, host: str, *flags: str) -> None:
        address = "--host", host, "--port", str(self._replica_port)
        replica = Service(*address, *self._flags, *flags, env=COMPOSED["environment"])
        self.replicas[host] = self._started.enter_context(replica)

    def kill(self, *hosts: str) -> None:
        for host in hosts:
            self.replicas[host].kill()

    def searches(self, host: str) -> bool:
        if self.replicas[host].process.poll() is not None:
            return False
        url = f"http://{host}:{self._replica_port}/metrics"
        with build_opener(ProxyHandler({})).open(url, timeout=PATIENCE_S) as reply:
            return b'gridsolve_busy_workers{lane="search"} 1' in reply.read()

    def statuses(self, host: str, path: str) -> list[int]:
        """Of the requests that this replica has logged."""
        return [line["status"] for line in self.replicas[host].log() if line["path"] == path]
