from collections.abc import Iterator

import pytest

from support.service import Service


@pytest.fixture(scope="session")
def service() -> Iterator[Service]:
    """The real binary with its default settings."""
    with Service() as running:
        yield running
