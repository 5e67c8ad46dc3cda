"""Each fault gives one message and a non-zero exit, and leaves everything as it was."""

import pytest

from tests.support import contents, ev, free_port, kg, load_records, reading, server_settings

PAPER = reading("[Bim] binds [Mcl-1].", ev("bind", "binds", 0, 1))
GOOD = '{"id": "new", "text": "Bax binds Bak."}\n'


def fails(*arguments, saying, **options):
    done = kg(*arguments, ok=False, **options)
    [message] = done.stderr.splitlines()
    assert message.startswith("Error: ") and saying in message
    return message


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_faults_with_a_graph_in_place(location, tmp_path):
    load_records(location, [PAPER])
    (tmp_path / "good.jsonl").write_text(GOOD, encoding="utf-8")
    (tmp_path / "bad.jsonl").write_text(GOOD + "{oops\n", encoding="utf-8")
    before = contents(location), files(tmp_path)
    for arguments, saying in [
        (["load", "good.jsonl", "bad.jsonl"], "bad.jsonl: line 2: not valid JSON"),
        (["load", "good.jsonl", "absent.jsonl"], "absent.jsonl: cannot be read: No such file"),
        (["load", "good.jsonl", "--model", "nowhere"], "not a model"),
        (["extract", "bad.jsonl", "--out", "good.jsonl"], "line 2"),
        (["extract", "good.jsonl", "--out", "good.jsonl"], "also the input"),
        (["extract", "good.jsonl", "--out", location.ledger], "not overwritten"),
        (["extract", "good.jsonl", "--out", "bad.jsonl/x"], "cannot write bad.jsonl/x"),
        (["query", "neighbours", "\udce9"], "not UTF-8"),
        (["extract", ".", "--out", "good.jsonl"], "also the input"),
        (["pathway", "apoptosis", "--html", location.ledger], "not overwritten"),
        (["extract", "good.jsonl", "--out", "x", "--given-entities"], "needs an .a1"),
        (["query", "neighbours", "Bcl2l111"], "unknown protein 'Bcl2l111'; did you mean BCL2L1"),
        (["query", "neighbours", "p35"], "names several proteins"),
        (["query", "neighbours"], "usage: kg query neighbours PROTEIN"),
        (["query", "../nothing"], "there is no query"),
        (["cypher", "MATCH (n) DETACH DELETE n"], "only reads"),
        (["pathway", "bad.jsonl", "--html", "page.html"], "not KGML"),
        (["pathway", "necrosis"], "no such file"),
    ]:
        fails(*arguments, saying=saying, cwd=tmp_path, env=server_settings(location))
    assert (contents(location), files(tmp_path)) == before


@pytest.mark.parametrize(
    "command", [["query", "interactions"], ["stats"], ["pathway", "apoptosis"]]
)
def test_a_missing_graph(location, tmp_path, command):
    fails(*command, saying="there is no graph", cwd=tmp_path, env=server_settings(location))
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_graph_is_rebuilt_from_the_ledger(embedded, tmp_path):
    load_records(embedded, [PAPER])
    before, where = contents(embedded), {"cwd": tmp_path, "env": server_settings(embedded)}
    (embedded.folder / "graph.kuzu").write_bytes(b"rubbish" * 1000)
    fails("stats", saying="delete it and run `kg load`", **where)
    (embedded.folder / "graph.kuzu").unlink()
    kg("load", **where)
    assert contents(embedded) == before


def test_an_unknown_name_to_ground(tmp_path):
    fails("ground", "p53", "Zorkase", saying="unknown protein 'Zorkase'", cwd=tmp_path)


@pytest.mark.parametrize("command", [["load", "good.jsonl"], ["query", "interactions"]])
def test_faults_of_the_server(on_server, tmp_path, command):
    load_records(on_server, [PAPER])
    (tmp_path / "good.jsonl").write_text(GOOD, encoding="utf-8")
    before, port = (contents(on_server), files(tmp_path)), free_port()
    for setting, saying in [
        ({"NEO4J_PASSWORD": "wrong-secret"}, "refused the login"),
        ({"NEO4J_DATABASE": "absent"}, "absent"),
        ({"KG_NEO4J": f"bolt://127.0.0.1:{port}"}, "cannot reach Neo4j"),
        ({"KG_NEO4J": f"neo4j://127.0.0.1:{port}"}, "cannot reach Neo4j"),
        ({"KG_NEO4J": f"bolt://neo4j:wrong-secret@127.0.0.1:{port}"}, "not the URI"),
        ({"KG_NEO4J": f"http://127.0.0.1:{port}"}, "no Neo4j address"),
    ]:
        message = fails(
            *command, saying=saying, cwd=tmp_path, env=server_settings(on_server) | setting
        )
        assert "wrong-secret" not in message
    assert (contents(on_server), files(tmp_path)) == before
