import pytest

from kgbuild import asking
from kgbuild.errors import KgError
from kgbuild.store.guard import check_read_only
from tests.support import ev, load_records, reading


@pytest.mark.parametrize(
    "statement",
    [
        "MATCH (n) DETACH DELETE n",
        "match (n) set n.id = 1",
        "COPY (MATCH (n) RETURN n) TO 'out.csv'",
        "WITH 1 AS x LOAD FROM 'in.csv' RETURN *",
        "RETURN 1; EXPORT DATABASE 'out'",
        "RETURN 1 // '\n; INSTALL json // '",
        "RETURN 1 /* ' */; INSTALL json // '",
        r"WITH 1 AS x \u004cOAD CSV FROM 'file:///in.csv' AS row RETURN row",
        "WITH 1 AS x CALL db.labels() RETURN 1",
        "ATTACH 'other'",
        "MATCH (n) WHERE n.id = $id RETURN n",
        "",
    ],
)
def test_refused(statement):
    with pytest.raises(KgError):
        check_read_only(statement)


def test_reading_is_allowed_and_nodes_show_their_properties(location):
    load_records(location, [reading("[SET] binds [Mcl-1].", ev("bind", "binds", 0, 1))])
    rows = asking.cypher(
        location, "// Delete; no\nMATCH (e:Entity {name: 'SET'}) RETURN e AS `set`;"
    )
    fields = {"id": "uniprot:Q01105", "name": "SET", "description": "SET nuclear proto-oncogene"}
    assert rows == [{"set": {"label": "Entity", **fields}}]
    with pytest.raises(KgError, match="says"):
        asking.cypher(location, "MATCH (e RETURN e")
