import os
import socket
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import neo4j
import pytest
from hypothesis import HealthCheck, settings

from kgbuild.grounding.grounder import Grounder
from kgbuild.grounding.lexicon import Lexicon
from kgbuild.store.location import Location, Server
from tests.support import ROOT, free_port, missing

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def no_user_settings(monkeypatch):
    """A developer's own graph or server must never be what a test writes to."""
    for name in [name for name in os.environ if name.startswith(("KG_", "NEO4J_"))]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("SHARED_DATA", ROOT.parent / "shared"))
    if not (folder / "corpora").is_dir():
        missing(f"the corpora and reference files are not in {folder}")
    return folder


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon()


@pytest.fixture(scope="session")
def grounder(lexicon):
    return Grounder(lexicon)


@pytest.fixture(scope="session")
def neo4j_server(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("neo4j"), free_port()
    server = Server(f"bolt://127.0.0.1:{port}", password='quote" back\\slash #hash')
    with (folder / "log").open("wb") as log:
        process = subprocess.Popen(
            [ROOT / "scripts" / "run-neo4j", folder, str(port)],
            env=os.environ | {"NEO4J_PASSWORD": server.password},
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + 600  # the first start downloads Neo4j
        while not _listens(port):
            said = (folder / "log").read_text(encoding="utf-8")
            if "is not installed" in said:
                missing(said.strip())
            assert process.poll() is None, said
            assert time.monotonic() < deadline, said
            time.sleep(0.5)
        yield server
    finally:
        process.terminate()
        process.wait(60)


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def neo4j_driver(neo4j_server):
    """A connection to the emptied database, past the product's own code."""
    auth = neo4j_server.username, neo4j_server.password
    with neo4j.GraphDatabase.driver(neo4j_server.uri, auth=auth) as driver:
        driver.execute_query("MATCH (n) DETACH DELETE n")
        yield driver


@pytest.fixture
def embedded(tmp_path):
    return Location(tmp_path / "graph")


@pytest.fixture
def on_server(embedded, neo4j_server, neo4j_driver):
    return replace(embedded, server=neo4j_server)


@pytest.fixture(params=["embedded", "on_server"])
def location(request):
    """An empty place for a graph, on each engine in turn."""
    return request.getfixturevalue(request.param)
