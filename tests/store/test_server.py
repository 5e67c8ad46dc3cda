import shutil
from dataclasses import replace

import pytest

from kgbuild import asking
from kgbuild.errors import KgError
from kgbuild.loading import load
from tests.support import contents, ev, load_records, reading

PAPER = reading("[Bim] binds [Mcl-1].", ev("bind", "binds", 0, 1))


def count(driver):
    return driver.execute_query("MATCH (n) RETURN count(n)").records[0][0]


@pytest.mark.parametrize("theirs", ["(:Person {name: 'x'})", "(:Entity {id: 'x'})", "()"])
@pytest.mark.parametrize("replace_graph", [False, True])
def test_someone_elses_data_is_never_touched(on_server, neo4j_driver, theirs, replace_graph):
    neo4j_driver.execute_query(f"CREATE {theirs}")
    with pytest.raises(KgError, match="data that kg did not write"):
        load_records(on_server, [PAPER], replace_graph=replace_graph)
    assert count(neo4j_driver) == 1
    assert not on_server.folder.exists()


def test_a_rebuild_does_not_take_what_a_user_added(on_server, neo4j_driver):
    load_records(on_server, [PAPER])
    neo4j_driver.execute_query("MATCH (e:Entity) CREATE (e)-[:MY_NOTE]->(e)")
    with pytest.raises(KgError, match="2 relationships"):
        load_records(on_server, [PAPER], replace_graph=True)


def test_a_ledger_fills_either_engine_and_the_server_alone_answers(on_server, embedded):
    load_records(embedded, [PAPER])
    load([], on_server)
    expected = contents(embedded)
    shutil.rmtree(embedded.folder)
    assert contents(on_server) == expected
    assert len(asking.query(on_server, "evidence", ["Bim", "Mcl-1"]).rows) == 1


def test_two_loads_cannot_interleave(on_server):
    load_records(on_server, [PAPER])
    with on_server.graph() as graph:
        state = graph.state()
        with graph.updating(state, False) as first, graph.updating(state, False) as second:
            with first.step(replace(state, position=7)):
                pass
            with pytest.raises(KgError, match="another load"), second.step(state):
                pass
