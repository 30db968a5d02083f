"""docker-compose.yml as Compose reads it. Nothing is started."""

import json
import os
from pathlib import Path

from shipping import from_conda_forge, output_of, succeeds

from support.service import ROOT


def services(*flags, **variables):
    if succeeds("docker", "compose", "version"):
        compose = ["docker", "compose"]
    else:
        compose = [from_conda_forge("docker-compose", "docker-compose")]
    env = {"PATH": os.environ["PATH"], "HOME": str(Path.home()), **variables}
    command = *compose, "--env-file", os.devnull, *flags, "config", "--format", "json"
    return json.loads(output_of(*command, cwd=ROOT, env=env))["services"]


def published(service):
    return [(port["host_ip"], int(port["published"]), port["target"]) for port in service["ports"]]


def test_the_default_is_one_limited_instance_on_loopback():
    (only,) = services().values()
    assert published(only) == [("127.0.0.1", 8080, 8080)]
    assert (only["cpus"], int(only["mem_limit"])) == (2, 1 << 30)
    assert only["read_only"] and only["cap_drop"] == ["ALL"]


def test_variables_change_the_limits_and_the_address():
    (only,) = services(CPUS="1.5", MEMORY="512m", PUBLISH_ON="0.0.0.0").values()
    assert published(only) == [("0.0.0.0", 8080, 8080)]
    assert (only["cpus"], int(only["mem_limit"])) == (1.5, 512 << 20)


def test_the_cluster_profile_puts_replicas_behind_haproxy():
    cluster = services("--profile", "cluster")
    assert cluster["replica"]["deploy"]["replicas"] == 3
    assert "ports" not in cluster["replica"]
    assert published(cluster["haproxy"]) == [("127.0.0.1", 8081, 8080)]
    (mount,) = cluster["haproxy"]["volumes"]
    assert "${REPLICAS-replica:8080}" in Path(mount["source"]).read_text()
