"""Brings a graph level with its ledger, by the same steps on either engine."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from kgbuild.assembly.interactions import Status, belief
from kgbuild.assembly.paper import RULES_VERSION, assemble
from kgbuild.documents import Reading, record_id
from kgbuild.errors import KgError
from kgbuild.grounding.grounder import Grounder
from kgbuild.grounding.lexicon import Lexicon
from kgbuild.store.graph import Answer, Graph, Reader, State, Writer
from kgbuild.store.ledger import Ledger
from kgbuild.store.rows import Rows, rows_of
from kgbuild.store.schema import GRAPH_FORMAT, Link, Row

BYTES_A_STEP = 3_000_000  # of packed readings, or about 2,000 abstracts

_OF_DOCUMENTS = "MATCH (d:Document {id: key})<-[:FROM_DOC]-(v:Evidence)"
# Shared nodes, with the relationship from the evidence that keeps each in the graph.
_SHARED = {"Interaction": "STATES", "Event": "SUPPORTS", "Entity": "MENTIONS"}


def is_from(ledger: Ledger | None, state: State) -> bool:
    """Whether a graph in this state was made from this very ledger."""
    return ledger is not None and ledger.token(state.position) == state.token


def refuse_other_ledger(graph: Graph, ledger: Ledger | None) -> None:
    state = graph.state()
    if state and not is_from(ledger, state):
        same = ledger is not None and ledger.id == state.ledger
        whose = "a newer copy of this ledger" if same else "another ledger"
        raise KgError(
            f"the graph at {graph.name} was made from {whose}; name that ledger's folder with "
            "--graph, or pass --replace to discard the graph and build it from this one"
        )


def sync(
    ledger: Ledger, graph: Graph, grounder: Grounder, progress: Callable[[int, int], None]
) -> None:
    """Take in what the graph lacks. One from another ledger, lexicon or rules is built afresh."""
    rules = f"{RULES_VERSION}-{grounder.lexicon.digest}"
    state, afresh = graph.state(), False
    if not (
        state and is_from(ledger, state) and (state.rules, state.format) == (rules, GRAPH_FORMAT)
    ):
        state, afresh = State(ledger.id, 0, ledger.id, rules), True
    done, total = 0, ledger.count_since(state.position)
    if not total and not afresh:
        return
    progress(done, total)
    with graph.updating(state, afresh) as update:
        for changes in ledger.changes_since(state.position, BYTES_A_STEP):
            readings = (record for record in changes.records if isinstance(record, Reading))
            rows = rows_of(assemble(reading, grounder) for reading in readings)
            state = replace(state, position=changes.position, token=changes.token)
            with update.step(state) as writer:
                touched = _remove(writer, [record_id(record) for record in changes.records])
                _add(writer, rows, grounder.lexicon)
                _recount(writer, touched | rows.nodes["Interaction"].keys())
            done += len(changes.records)
            progress(done, total)


def _each(reader: Reader, keys: Collection[str], cypher: str) -> Answer:
    # Kuzu cannot infer the type of an empty list.
    return reader.run(f"UNWIND $keys AS key {cypher}", {"keys": sorted(keys)}) if keys else []


def _ids(answer: Answer) -> set[str]:
    return {row["id"] for row in answer}


def _present(reader: Reader, label: str, keys: Collection[str]) -> set[str]:
    return _ids(_each(reader, keys, f"MATCH (n:{label} {{id: key}}) RETURN n.id AS id"))


def _remove(writer: Writer, documents: Collection[str]) -> set[str]:
    """Take out documents and all that rested on them alone. Gives the interactions they stated."""
    documents = _present(writer, "Document", documents)
    used = {
        label: _ids(
            _each(writer, documents, f"{_OF_DOCUMENTS}-[:{link}]->(n:{label}) RETURN n.id AS id")
        )
        for label, link in _SHARED.items()
    }
    _delete_influences(writer, used["Interaction"])
    _each(writer, documents, f"{_OF_DOCUMENTS} DETACH DELETE v")
    _each(writer, documents, "MATCH (d:Document {id: key}) DETACH DELETE d")
    for label, link in _SHARED.items():
        held = f"MATCH (n:{label} {{id: key}})<-[:{link}]-(:Evidence) RETURN DISTINCT n.id AS id"
        orphans = used[label] - _ids(_each(writer, used[label], held))
        _each(writer, orphans, f"MATCH (n:{label} {{id: key}}) DETACH DELETE n")
    return used["Interaction"]


def _add(writer: Writer, rows: Rows, lexicon: Lexicon) -> None:
    known = {label: _present(writer, label, rows.nodes[label].keys()) for label in _SHARED}
    for label, nodes in rows.nodes.items():
        writer.add_nodes(label, [r for key, r in nodes.items() if key not in known.get(label, ())])
    for link, links in rows.links.items():
        old = known.get(link.tail, set())  # a known event already has its arguments
        writer.add_links(link, [row for row in links.values() if row["tail"] not in old])
    _add_memberships(writer, rows.nodes["Entity"].keys() - known["Entity"], lexicon)


def _add_memberships(writer: Writer, entities: Iterable[str], lexicon: Lexicon) -> None:
    pairs = set()
    for entity in entities:
        pairs |= {(entity, family) for family in lexicon.families(entity)}
        pairs |= {(member, entity) for member in lexicon.members(entity)}
    present = _present(writer, "Entity", {end for pair in pairs for end in pair})
    rows: list[Row] = [{"tail": a, "head": b} for a, b in sorted(pairs) if {a, b} <= present]
    writer.add_links(Link("Entity", "MEMBER_OF", "Entity"), rows)


def _delete_influences(writer: Writer, interactions: Collection[str]) -> None:
    _each(
        writer,
        interactions,
        "MATCH (i:Interaction {id: key}) WITH key, i.source AS source, i.target AS target "
        "MATCH (:Entity {id: source})-[r:INFLUENCES]->(:Entity {id: target}) "
        "WHERE r.id = key DELETE r",
    )


def _recount(writer: Writer, interactions: Collection[str]) -> None:
    """Write the interactions' INFLUENCES edges anew from their evidence."""
    _delete_influences(writer, interactions)
    papers: defaultdict[tuple[str, str, str, str, int], defaultdict[str, list[float]]]
    papers = defaultdict(lambda: defaultdict(list))
    for row in _each(
        writer,
        interactions,
        "MATCH (i:Interaction {id: key})<-[s:STATES]-(v:Evidence)-[:FROM_DOC]->(d:Document) "
        "RETURN i.id AS id, i.source AS source, i.target AS target, i.kind AS kind, "
        "i.sign AS sign, s.status AS status, d.id AS paper, max(v.confidence) AS confidence",
    ):
        edge = row["id"], row["source"], row["target"], row["kind"], row["sign"]
        papers[edge][row["status"]].append(row["confidence"])
    edges: list[Row] = [
        {
            "tail": source,
            "head": target,
            "id": key,
            "kind": kind,
            "sign": sign,
            "papers": len(saying[Status.ASSERTED]),
            "denied": len(saying[Status.DENIED]),
            "hedged": len(saying[Status.HEDGED]),
            "belief": belief(saying[Status.ASSERTED]),
        }
        for (key, source, target, kind, sign), saying in sorted(papers.items())
    ]
    writer.add_links(Link("Entity", "INFLUENCES", "Entity"), edges)
