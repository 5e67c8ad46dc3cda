"""Every file in cypher/, on both engines, against answers computed in plain Python."""

import random
from collections import Counter, defaultdict
from math import prod

import neo4j
import pytest

from kgbuild import asking
from kgbuild.assembly.paper import assemble, event_id
from kgbuild.grounding.context import Grounded
from kgbuild.store import sync
from kgbuild.store.location import Location
from kgbuild.store.templates import template, templates
from tests.store.corpus import NAMES, random_reading
from tests.support import load_records

TP53, MDM2 = "uniprot:P04637", "uniprot:Q00987"
READINGS = [random_reading(random.Random(n), f"pmid:{n}") for n in range(1, 3001)]


@pytest.fixture(scope="module", params=["embedded", "on_server"])
def hubs(request, tmp_path_factory):
    server = request.getfixturevalue("neo4j_server") if request.param == "on_server" else None
    if server:
        with neo4j.GraphDatabase.driver(server.uri, auth=("neo4j", server.password)) as driver:
            driver.execute_query("MATCH (n) DETACH DELETE n")
    location = Location(tmp_path_factory.mktemp("hubs") / "graph", server)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sync, "BYTES_A_STEP", 300_000)  # so that later steps meet known nodes
        load_records(location, READINGS)
    return location


@pytest.fixture(scope="module")
def stated(grounder):
    """(document, statement, its interactions) for the whole corpus."""
    papers = (assemble(found, grounder) for found in READINGS)
    return [(p.reading.document, *entry) for p in papers for entry in p.statements.items()]


def edge(i):
    return i.source.entity.id, i.target.entity.id, i.kind, i.sign


def expected_edges(stated):
    papers = defaultdict(lambda: defaultdict(dict))
    for document, statement, interactions in stated:
        for i in interactions:
            best = papers[edge(i)][i.status]
            best[document.id] = max(best.get(document.id, 0), statement.confidence)
    return {
        key: (
            *(len(by[status]) for status in ("asserted", "denied", "hedged")),
            pytest.approx(1 - prod(1 - 0.7 * c for c in by["asserted"].values()), abs=1e-4),
        )
        for key, by in papers.items()
    }


def edges(rows):
    found = {
        (r["source"], r["target"], r["kind"], r["sign"]): (
            r["papers"],
            r["denied"],
            r["hedged"],
            r["belief"],
        )
        for r in rows
    }
    assert len(found) == len(rows)
    return found


def expected_evidence(stated, wanted):
    return Counter(
        (
            *edge(i),
            i.status,
            d.id,
            d.year,
            *(s.of(d.text) for s in (i.source.mention, st.trigger, i.target.mention)),
        )
        for d, st, interactions in stated
        for i in interactions
        if {i.source.entity.id, i.target.entity.id} <= wanted
    )


def evidence(rows):
    return Counter(
        (
            *(r[c] for c in ("source", "target", "kind", "sign", "status", "document", "year")),
            *(
                r["sentence"][r[f"{p}_start"] : r[f"{p}_end"]]
                for p in ("source", "trigger", "target")
            ),
        )
        for r in rows
    )


def test_no_template_is_left_out_of_this_file():
    assert templates().keys() == {"events", "evidence", "interactions", "neighbours", "pathway"}


def test_interactions(hubs, stated):
    rows = asking.query(hubs, "interactions").rows
    assert edges(rows) == expected_edges(stated)
    assert rows == sorted(rows, key=lambda r: (-r["papers"], -r["belief"], r["id"]))


def test_neighbours_of_the_hub(hubs, stated):
    expected = {key: value for key, value in expected_edges(stated).items() if TP53 in key}
    assert len(expected) > 1000
    assert edges(asking.query(hubs, "neighbours", ["p53"]).rows) == expected


def test_evidence_between_hubs(hubs, stated):
    rows = asking.query(hubs, "evidence", ["P04637", "Hdm2"]).rows
    assert len(rows) > 50
    assert evidence(rows) == expected_evidence(stated, {TP53, MDM2})


def test_pathway(hubs, stated, grounder):
    wanted = {grounder.ground(name).entity.id for name in NAMES[:40]}
    assert evidence(asking.query(hubs, "pathway", NAMES[:40]).rows) == expected_evidence(
        stated, wanted
    )


def test_events_at_any_depth(hubs, stated):
    papers = defaultdict(lambda: defaultdict(set))
    for document, s, _ in stated:
        if any(isinstance(part, Grounded) and part.entity.id == TP53 for part in s.walk()):
            status = "denied" if s.negated else "hedged" if s.speculated else "papers"
            papers[event_id(s)][status].add(document.id)
    columns = ("papers", "denied", "hedged")
    rows = asking.query(hubs, "events", ["TP53"]).rows
    assert len(rows) == len(papers)
    assert {r["id"]: [r[c] for c in columns] for r in rows} == {
        key: [len(by[c]) for c in columns] for key, by in papers.items()
    }


def test_stats(hubs, stated):
    parts = [part for _, statement, _ in stated for part in statement.walk()]
    assert asking.stats(hubs) == {
        "documents": len(READINGS),
        "entities": len({part.entity for part in parts if isinstance(part, Grounded)}),
        "events": len({event_id(statement) for _, statement, _ in stated}),
        "evidence": len(stated),
        "interactions": len(expected_edges(stated)),
    }


def test_families_hold_their_members(hubs):
    rows = asking.cypher(
        hubs, "MATCH (a:Entity)-[:MEMBER_OF]->(b:Entity) RETURN a.name AS a, b.name AS b"
    )
    assert sorted((r["a"], r["b"]) for r in rows) == [("AKT1", "AKT"), ("MAPK1", "ERK")]


def test_nested_evidence_stays_in_its_paper(hubs):
    [row] = asking.cypher(
        hubs,
        "MATCH (a:Document)<-[:FROM_DOC]-(:Evidence)-[:ARGUMENT]->(v:Evidence) WITH a, v "
        "MATCH (v)-[:FROM_DOC]->(b:Document) "
        "RETURN count(*) AS links, sum(CASE WHEN a.id = b.id THEN 1 ELSE 0 END) AS same",
    )
    assert row["links"] == row["same"] > 1000


def test_a_missing_parameter_is_never_passed_on(hubs):
    with hubs.reading() as reader, pytest.raises(ValueError, match="was given"):
        template("neighbours").run(reader, {})
