import re
import socket
from types import SimpleNamespace

import psutil
import pytest

from linreg.ui import streamlit_internals
from linreg.ui.addresses import greeting


@pytest.mark.parametrize(("owner", "name"), [patch[:2] for patch in streamlit_internals.PATCHES])
def test_a_patch_whose_target_is_renamed_fails_loudly(owner, name, monkeypatch):
    streamlit_internals.apply_patches()
    monkeypatch.delattr(owner, name)
    with pytest.raises(AttributeError, match=name):
        streamlit_internals.apply_patches()


@pytest.mark.parametrize(
    ("host", "allowed", "addresses"),
    [
        ("127.0.0.1", ["localhost"], ["127.0.0.1"]),
        ("::1", ["::1"], ["[::1]"]),
        ("127.0.0.1", ["school.example", "127.0.0.1"], ["127.0.0.1"]),
        ("0.0.0.0", ["*"], ["localhost", "192.0.2.7"]),
        ("0.0.0.0", ["school.example", "localhost", "0.0.0.0"], ["localhost", "school.example"]),
        ("0.0.0.0", ["*.example", "localhost"], ["localhost"]),
        ("192.0.2.9", ["*"], ["192.0.2.9", "192.0.2.9"]),
    ],
)
def test_the_greeting_gives_only_addresses_that_the_server_answers_under(host, allowed, addresses, monkeypatch):
    cards = [SimpleNamespace(family=socket.AF_INET, address=each) for each in ("127.0.0.1", "169.254.0.1", "192.0.2.7")]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {"all": cards})
    own, text = greeting(host, 8501, "/a/", allowed)
    assert [own, *re.findall(r"give out (\S+)", text)] == [f"http://{name}:8501/a" for name in addresses]
