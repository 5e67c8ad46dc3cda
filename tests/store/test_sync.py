import random
import shutil
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgbuild import asking
from kgbuild.documents import Deletion
from kgbuild.errors import KgError
from kgbuild.loading import Summary, load
from kgbuild.store import sync
from kgbuild.store.ledger import open_ledger
from kgbuild.store.location import Location
from tests.store.corpus import NAMES, random_reading
from tests.support import contents, ev, load_records, reading


def paper(number, seed=0):
    return random_reading(random.Random(f"{number} {seed}"), f"pmid:{number}", NAMES[:8])


PAPERS = [paper(n) for n in range(1, 21)]


def test_one_event_from_two_papers_is_one_node(location):
    load_records(
        location,
        [
            reading("[p53] binds [MDM2]. It does.", ev("bind", "binds", 0, 1), id="a"),
            reading("So. [Hdm2] meets [TP53 protein].", ev("bind", "meets", 0, 1), id="b"),
        ],
    )
    rows = asking.cypher(
        location,
        "MATCH (e:Event)<-[:SUPPORTS]-(v:Evidence) "
        "RETURN e.text AS event, v.sentence AS sentence, v.start_char AS start ORDER BY start",
    )
    assert [list(row.values()) for row in rows] == [
        ["Binding(Theme: MDM2, Theme: TP53)", "p53 binds MDM2.", 0],
        ["Binding(Theme: MDM2, Theme: TP53)", "Hdm2 meets TP53 protein.", 4],
    ]
    assert asking.stats(location) == {
        "documents": 2,
        "entities": 2,
        "events": 1,
        "evidence": 2,
        "interactions": 1,
    }


def test_loading_again_changes_nothing(location):
    assert load_records(location, PAPERS) == Summary(added=20)
    before = contents(location), location.ledger.read_bytes()
    assert load_records(location, PAPERS) == Summary(unchanged=20)
    assert (contents(location), location.ledger.read_bytes()) == before


_RECORDS = st.builds(paper, st.integers(1, 8), st.integers(0, 2)) | st.builds(
    Deletion, st.integers(1, 8).map("pmid:{}".format)
)


@settings(max_examples=8)
@given(st.lists(st.lists(_RECORDS, min_size=2, max_size=8), min_size=2, max_size=4))
def test_any_history_gives_the_graph_of_a_fresh_embedded_load(location, tmp_path_factory, loads):
    folder = tmp_path_factory.mktemp("history")
    grown, fresh = replace(location, folder=folder / "grown"), Location(folder / "fresh")
    remaining = {}
    for number, records in enumerate(loads):
        load_records(grown, records, replace_graph=number == 0)
        remaining |= {getattr(r, "document", r).id: r for r in records}
    load_records(fresh, remaining.values())
    assert contents(grown) == contents(fresh)


def test_an_interrupted_write_heals_on_the_next_load(location, tmp_path, monkeypatch):
    load_records(location, PAPERS[:10])
    before = contents(location)

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sync, "_recount", interrupt)
        load_records(location, PAPERS)
    assert contents(location) == before
    load([], location)
    load_records(Location(tmp_path / "whole"), PAPERS)
    assert contents(location) == contents(Location(tmp_path / "whole"))


def test_new_rules_rebuild_the_graph_from_the_ledger(location, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sync, "RULES_VERSION", 0)
        patch.setattr(sync, "belief", lambda _: -1.0)
        load_records(location, PAPERS)
    assert {row["belief"] for row in asking.query(location, "interactions").rows} == {-1}
    load([], location)
    assert min(row["belief"] for row in asking.query(location, "interactions").rows) == 0
    assert asking.stats(location)["documents"] == 20


def test_another_ledger_is_refused_unless_asked_to_replace(location):
    load_records(location, PAPERS)
    before = contents(location)
    location.ledger.unlink()
    with pytest.raises(KgError, match="another ledger"):
        load_records(location, PAPERS[:1])
    assert contents(location) == before
    assert not location.ledger.exists()
    load_records(location, PAPERS[:1], replace_graph=True)
    assert asking.stats(location)["documents"] == 1


@pytest.mark.parametrize("diverged", [False, True])
def test_an_older_copy_of_the_ledger_is_refused(location, tmp_path, diverged):
    load_records(location, PAPERS[:5])
    shutil.copy(location.ledger, tmp_path / "backup")
    load_records(location, PAPERS[5:10])
    shutil.copy(tmp_path / "backup", location.ledger)
    if diverged:  # to the very position that the graph records
        with open_ledger(location.ledger) as ledger:
            ledger.commit(PAPERS[10:15])
    before = contents(location), location.ledger.read_bytes()
    with pytest.raises(KgError, match="newer copy of this ledger"):
        load_records(location, PAPERS[15:])
    assert (contents(location), location.ledger.read_bytes()) == before


def test_a_second_load_is_told_why_not_while_queries_go_on(embedded):
    load_records(embedded, PAPERS[:3])
    with (
        open_ledger(embedded.ledger),
        embedded.graph() as graph,
        graph.updating(graph.state(), False),
    ):
        assert asking.stats(embedded)["documents"] == 3
        with pytest.raises(KgError, match="another load is using"):
            load_records(embedded, PAPERS)


def test_a_load_leaves_the_users_own_things_in_the_graph_folder(embedded):
    notes = embedded.folder / "next" / "notes.txt"
    notes.parent.mkdir(parents=True)
    notes.write_text("Mine.", encoding="utf-8")
    load_records(embedded, PAPERS[:1])
    assert notes.read_text(encoding="utf-8") == "Mine."


def test_a_graph_from_a_newer_kg_is_left_alone(location):
    load_records(location, PAPERS[:1])
    with location.graph() as graph:
        state = graph.state()
        with graph.updating(state, False) as update, update.step(replace(state, format=2)):
            pass
    with pytest.raises(KgError, match="upgrade kg"):
        load_records(location, PAPERS, replace_graph=True)
