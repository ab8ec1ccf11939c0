import os

import pytest

# The tests run side by side, and BLAS threads that share a core spend their time waiting for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture
def fuzz_rounds():
    """How many times longer than usual the random tests run: `FUZZ=50 make test` for a long search."""
    return int(os.environ.get("FUZZ", "1"))
