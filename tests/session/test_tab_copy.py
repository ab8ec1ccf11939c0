import pickle

import msgspec
import numpy as np
import pytest

from linreg.analysis import File
from linreg.notes import Refusal
from linreg.session.links import to_link
from linreg.session.packing import packed
from linreg.session.session import Session
from linreg.session.tab_copy import TabCopy, take_back

PLANTS = File("plants.csv", b"water,height\n1,3\n2,5\n3,6\n4,9\n")


def reloaded(session, link=None):
    """A new session, given what the tab holds: after a reload, or on following `link`."""
    copy, new = TabCopy(), Session(to_link(session.recipe) if link is None else link)
    take_back(new, copy.work(session), msgspec.to_builtins([*copy.files(session).values()]), resume=link is None)
    return new


def working():
    session = Session()
    session.open_file(PLANTS)
    session.change(cells=[(2, "height", "7")], degree=2)
    session.write_draft(question="Why?")
    session.change(rate=0.2)
    session.undo()
    return session


def test_a_reload_brings_back_every_step_on_both_sides_of_the_present():
    session = working()
    again = reloaded(session)
    assert again.history == session.history and not again.notices
    assert again.analysis().design.y.tolist() == [7, 5, 6, 9]


def test_a_link_followed_in_the_same_tab_wins_and_can_be_undone():
    session = reloaded(working(), {"rows": "7"})
    assert len(session.analysis().design.y) == 7
    session.undo()
    assert session.analysis().design.y.tolist() == [7, 5, 6, 9]


def test_any_file_of_three_megabytes_fits_in_a_tab_before_older_ones_do():
    session, noise = working(), np.random.default_rng(0)
    for name in "ab":
        session.predict_for(File(name, noise.bytes(3 * 2**20)))
    kept = TabCopy().files(session).values()
    assert [file.name for file in kept] == ["plants.csv", "b"]
    assert sum(len(file.zlib_base64) for file in kept) + len(TabCopy().work(session)) < 5_000_000


def test_a_larger_file_is_asked_for_by_name_and_then_all_the_rest_returns():
    rows = np.random.default_rng(0).normal(size=(220_000, 2))
    large, session = File("large.csv", "\n".join(f"{x},{y}" for x, y in rows.tolist()).encode()), Session()
    session.open_file(large)
    session.change(dropped=[5], degree=3)
    again = reloaded(session)
    with pytest.raises(Refusal, match=r"large\.csv.*3 MB"):
        again.analysis()
    again.open_file(large)
    assert again.analysis().problem.exact.coef.tolist() == session.analysis().problem.exact.coef.tolist()


@pytest.mark.parametrize("work", ["?", packed(b"{}"), packed(b'{"earlier": [], "present": 5}')])
def test_a_damaged_copy_leaves_the_links_run_with_a_note(work):
    session = Session({"rows": "7"})
    take_back(session, work, [], resume=True)
    assert len(session.analysis().design.y) == 7 and "damaged" in session.notices[0].text


def test_the_packed_copy_of_a_file_is_let_go_with_the_file(monkeypatch):
    monkeypatch.setattr("linreg.session.files.MOST_BYTES", 150_000)
    session, copy, noise = Session(), TabCopy(), np.random.default_rng(0)
    for name in "abcde":
        session.predict_for(File(name, noise.bytes(100_000)))
        copy.files(session)
    assert len(pickle.dumps(copy)) < 200_000
