"""Files as people save and send them, against the real service."""

import codecs
import json
import re
import subprocess
from pathlib import Path

import pytest

from support import contract, instances
from support.service import MIB, ROOT, encode

SAMPLES = Path(__file__).parent / "samples"
NAMES = sorted(path.name for path in SAMPLES.iterdir())
ANSWERS = {"lights": 2, "toggle": 11, "cctv": 23}

SAVED = {
    "as it is": lambda text: text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte order mark": lambda text: "\ufeff" + text,
    "no last line end": lambda text: text.rstrip(),
    "blank lines": lambda text: "\n" + text.replace("\n", " \n\n"),
    "indented": lambda text: "\t" + text.replace("\n", "\n\t"),
}

EXPORTED = {
    "tabs": lambda text: text.replace(",", "\t"),
    "semicolons": lambda text: "sep=;\n" + text.replace(",", ";"),
    "empty cells around": lambda text: text.replace("\n", ",,\n") + ",,,,,,,,,\n",
    "quoted": lambda text: re.sub(r"-?\d+", r'"\g<0>"', text),
    "decimals": lambda text: re.sub(r"\d+", r"\g<0>.0", text),
    "numpy": lambda text: re.sub(r"\d+", lambda cell: f"{int(cell[0]):.18e}", text),
    "web page": lambda text: text.replace(",", "\u00a0").replace("-", "\u2212"),
}


def sample(name):
    return (SAMPLES / name).read_text()


def route(name):
    return "/" + Path(name).stem


def refusal(service, path, body):
    response = service.post(path, body)
    contract.conforms("POST", path, response)
    problem = response.json()
    return response.status, problem["code"], problem["detail"]


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("way", SAVED)
def test_a_saved_file_gives_the_clean_reply(service, name, way):
    reply = service.post(route(name), SAVED[way](sample(name)).encode()).json()
    assert reply["answer"] == ANSWERS[Path(name).stem]
    assert reply == service.post(route(name), sample(name).encode()).json()


@pytest.mark.parametrize("way", EXPORTED)
def test_an_export_gives_the_clean_reply(service, way):
    reply = service.post("/lights", EXPORTED[way](sample("lights.csv")).encode()).json()
    assert (reply["rows"], reply["cols"]) == (5, 8)
    assert reply["lamps"] == [[0, 0, 1003], [4, 7, 1001]]


@pytest.mark.parametrize("label", ["application/json", "text/csv; charset=utf-16", "image/png"])
def test_content_type_is_ignored(service, label):
    for name in ("lights.json", "lights.csv"):
        assert service.post("/lights", sample(name), Content_Type=label).json()["answer"] == 2


@pytest.mark.parametrize("name", ["lights.json", "lights.csv"])
@pytest.mark.parametrize(
    "mark, encoding",
    [
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "utf-16-le"),
        (b"", "utf-16-be"),
    ],
)
def test_utf16_is_named(service, name, mark, encoding):
    status, code, detail = refusal(service, "/lights", mark + sample(name).encode(encoding))
    assert (status, code) == (400, "malformed_body")
    assert "UTF-16" in detail and "UTF-8" in detail


@pytest.mark.parametrize("name", ["lights.csv", "toggle.txt", "cctv.txt"])
@pytest.mark.parametrize("flag, prefix", [("-d", "@"), ("-F", "file=@"), ("--data-raw", "@")])
def test_the_wrong_curl_flag_is_told_the_right_one(service, name, flag, prefix):
    url = f"http://127.0.0.1:{service.port}{route(name)}"
    reply = subprocess.check_output(["curl", "-sS", flag, f"{prefix}{SAMPLES / name}", url])
    assert "--data-binary" in json.loads(reply)["detail"]


def test_the_largest_grid_reads_alike_in_every_form(service):
    grid = [list(range(10000 - r, 9000 - r, -1)) for r in range(1000)]
    rows = "".join(" ".join(map(str, cells)) + "\n" for cells in grid)
    indented = json.dumps({"grid": grid}, separators=(",\n" + " " * 12, ": "))
    for body in (encode(grid), indented, "1000 1000\n" + rows, rows.replace(" ", ",")):
        reply = service.post("/lights", body).json()
        assert (reply["rows"], reply["cols"], reply["lamps"]) == (1000, 1000, [[0, 0, 10000]])


def test_members_come_in_any_order(service):
    grid = instances.make("toggle-10")
    clean = service.post("/toggle", encode(grid, solution=False, time_limit_ms=2000))
    shuffled = {"time_limit_ms": 2000, "grid": grid, "solution": False}
    assert "presses" not in clean.json() and clean.status == 200
    assert service.post("/toggle", json.dumps(shuffled)).body == clean.body


@pytest.mark.parametrize(
    "head, piece, status, code",
    [
        (b"", b"x", 400, "malformed_body"),
        (b"", b"\xff", 400, "malformed_body"),
        (b"", b"\n", 400, "malformed_body"),
        (b"", b"[", 400, "invalid_grid"),
        (b"[[", b"9", 400, "invalid_grid"),
        (b"[[", b"0,", 413, "grid_too_large"),
        (b"[", b"[0],", 413, "grid_too_large"),
        (b"", b"0\n", 413, "grid_too_large"),
        (b'{"a":[', b"{},", 413, "body_too_large"),
        (b'{"a":', b"[", 400, "malformed_body"),
    ],
)
def test_a_full_body_of_junk_is_refused(service, head, piece, status, code):
    body = head + piece * ((32 * MIB - len(head)) // len(piece))
    assert refusal(service, "/cctv", body)[:2] == (status, code)


def documented(heading):
    """The rows of a table in docs/input.md, as the code in each of their cells."""
    section = (ROOT / "docs" / "input.md").read_text().split(f"## {heading}\n")[1].split("\n#")[0]
    rows = [line for line in section.splitlines() if line.startswith("| `/")]
    assert rows
    return [re.findall(r"`([^`]+)`", row.replace("\\n", "\n").replace("\\t", "\t")) for row in rows]


@pytest.mark.parametrize("example", documented("Examples"))
def test_a_documented_body_means_its_grid(service, example):
    path, body, grid = example[:3]
    response = service.post(path + "?format=text", body)
    assert response.status == 200
    assert response.body == service.post(path + "?format=text", grid).body


@pytest.mark.parametrize("example", documented("What is refused"))
def test_a_documented_refusal_has_its_code(service, example):
    path, body, code = example[:3]
    assert refusal(service, path, body)[1] == code
