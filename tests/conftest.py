import os

import pytest


@pytest.fixture
def fuzz_rounds():
    """How many times longer than usual the random tests run: `FUZZ=50 make test` for a long search."""
    return int(os.environ.get("FUZZ", "1"))
