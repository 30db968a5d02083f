"""The manifest as a real API server takes it. There is no node, so no pod runs."""

import http.client
import json
import ssl
import subprocess
from contextlib import ExitStack

import pytest
import yaml
from shipping import free_port, from_conda_forge, output_of

from support.service import ROOT, wait_until

MANIFEST = (ROOT / "server/deploy/kubernetes.yaml").read_text()
OBJECTS = {item["kind"]: item for item in yaml.safe_load_all(MANIFEST)}
POD = OBJECTS["Deployment"]["spec"]["template"]


def call(port, method, path, body=None):
    """Returns the status, the warnings and the body. The certificate is the server's own making."""
    context = ssl._create_unverified_context()
    connection = http.client.HTTPSConnection("127.0.0.1", port, timeout=30, context=context)
    try:
        headers = {"Authorization": "Bearer test", "Content-Type": "application/json"}
        connection.request(method, path, body and json.dumps(body), headers)
        reply = connection.getresponse()
        return reply.status, reply.getheader("Warning"), reply.read().decode()
    except ConnectionError as error:
        return None, None, str(error)
    finally:
        connection.close()


def create(port, item):
    group = "api/v1" if item["apiVersion"] == "v1" else f"apis/{item['apiVersion']}"
    path = f"/{group}/namespaces/test/{item['kind'].lower()}s?fieldValidation=Strict&dryRun=All"
    return call(port, "POST", path, item)


@pytest.fixture(scope="module")
def api_port(tmp_path_factory):
    """With a namespace that warns of whatever breaks the restricted Pod Security Standard."""
    folder = tmp_path_factory.mktemp("kubernetes")
    port, store = free_port(), f"http://127.0.0.1:{free_port()}"
    etcd = [
        from_conda_forge("etcd", "etcd"),
        f"--listen-client-urls={store}",
        f"--advertise-client-urls={store}",
        "--listen-peer-urls=http://127.0.0.1:0",
    ]
    api_server = [
        from_conda_forge("kubernetes-server", "kube-apiserver"),
        f"--etcd-servers={store}",
        f"--secure-port={port}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--cert-dir=.",
        "--token-auth-file=tokens.csv",
        "--service-account-issuer=test",
        "--service-account-key-file=key.pem",
        "--service-account-signing-key-file=key.pem",
    ]
    (folder / "tokens.csv").write_text("test,test,1,system:masters\n")
    output_of("openssl", "genrsa", "-out", folder / "key.pem")
    with ExitStack() as stack:
        for command in (etcd, api_server):
            process = stack.enter_context(subprocess.Popen(command, cwd=folder))
            stack.callback(process.kill)
        wait_until(lambda: call(port, "GET", "/readyz")[0] == 200, 90)
        labels = {"pod-security.kubernetes.io/warn": "restricted"}
        call(port, "POST", "/api/v1/namespaces", {"metadata": {"name": "test", "labels": labels}})
        yield port


@pytest.mark.parametrize("kind", OBJECTS)
def test_the_api_server_takes_it_without_a_warning(api_port, kind):
    status, warning, body = create(api_port, OBJECTS[kind])
    assert (status, warning) == (201, None), body


def test_the_api_server_would_notice_a_mistake(api_port):
    def changed(old, new):
        return next(yaml.safe_load_all(MANIFEST.replace(old, new)))

    assert create(api_port, changed("livenessProbe", "livelinessProbe"))[0] == 400
    assert "restricted" in create(api_port, changed("drop: [ALL]", "drop: []"))[1]


def test_the_objects_fit_each_other_and_the_service():
    labels, (container,) = POD["metadata"]["labels"], POD["spec"]["containers"]
    assert OBJECTS["Service"]["spec"]["selector"] == labels
    assert OBJECTS["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"] == labels
    assert OBJECTS["Service"]["spec"]["ports"][0]["targetPort"] == container["ports"][0]["name"]
    scaled = OBJECTS["HorizontalPodAutoscaler"]["spec"]["scaleTargetRef"]
    assert scaled["name"] == OBJECTS["Deployment"]["metadata"]["name"]
    assert POD["spec"]["enableServiceLinks"] is False
