"""The commands in the README and docs/ print what those say."""

import re
import subprocess

import pytest

from support.service import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSIONS = [
    pytest.param(command, output, id=f"{page.name}: {command[:60]}")
    for page in PAGES
    for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.S)
    for command, output in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
]


@pytest.mark.parametrize("command, output", SESSIONS)
def test_a_command_prints_what_is_shown(service, command, output):
    command = command.replace("localhost:8080", f"127.0.0.1:{service.port}")
    printed = subprocess.check_output(f"export no_proxy='*'; {command}", shell=True, timeout=30)
    assert printed.decode() == output


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^#)]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
