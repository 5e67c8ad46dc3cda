"""The installed command, as a user runs it."""

import json
import subprocess
import sys

import pytest

from kgbuild.demo import SAMPLE
from tests.support import contents, kg, server_settings, write_lines

TEXT = "SOCS3 inhibits JAK2-mediated phosphorylation of STAT3."


def rows(*arguments, **options):
    return json.loads(kg(*arguments, "--format", "json", **options).stdout)


def test_from_text_to_a_page(location, tmp_path):
    where = {"cwd": tmp_path, "env": server_settings(location)}
    write_lines(tmp_path / "in.jsonl", [{"pmid": 1, "text": TEXT}, {"pmid": 2, "title": "Nothing"}])
    assert "14 added" in kg("load", "in.jsonl", SAMPLE, **where).stdout
    found = rows("query", "neighbours", "STAT3", **where)
    assert {(r["source_name"], r["sign"], r["kind"], r["target"], r["papers"]) for r in found} == {
        ("JAK2", 1, "phosphorylation", "uniprot:P40763", 1),
        ("SOCS3", -1, "phosphorylation", "uniprot:P40763", 1),
    }
    assert rows("stats", **where)["documents"] == 14
    assert "SOCS3 inhibits" in kg("query", "evidence", "stat-3", "SOCS3", **where).stdout
    report = rows("pathway", "apoptosis", "--html", "out/page.html", **where)
    assert {"supported", "silent", "not in reference"} <= {row["verdict"] for row in report}
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["page.html"]
    empty = kg("query", "neighbours", "insulin", "--format", "json", **where)
    assert json.loads(empty.stdout) == []
    assert "no event in the graph involves INS" in empty.stderr


def test_saved_readings_give_the_same_graph_whatever_the_workers(embedded, tmp_path):
    texts = [json.loads(line)["text"] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
    write_lines(
        tmp_path / "in.jsonl", ({"id": n, "text": text} for n, text in enumerate(texts * 12))
    )
    kg("load", "in.jsonl", "--workers", 2, "--graph", embedded.folder, cwd=tmp_path)
    direct = contents(embedded)
    kg("extract", "in.jsonl", "--workers", 1, "--out", "readings.jsonl.gz", cwd=tmp_path)
    embedded.ledger.unlink()
    kg("load", "readings.jsonl.gz", "--graph", embedded.folder, "--replace", cwd=tmp_path)
    assert contents(embedded) == direct


def test_genia_output_has_a_file_for_every_document(tmp_path):
    (tmp_path / "in").mkdir()
    files = {
        "a.txt": "We saw XQ expression.",
        "a.a1": "T5\tProtein 7 9\tXQ\n",
        "b.txt": "None.",
        "b.a1": "",
    }
    for name, content in files.items():
        (tmp_path / "in" / name).write_text(content, encoding="utf-8")
    kg("extract", "in", "--format", "genia", "--given-entities", "--out", "out", cwd=tmp_path)
    assert {
        path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()
    } == {
        "a.a2": "T6\tGene_expression 10 20\texpression\nE1\tGene_expression:T6 Theme:T5\n",
        "b.a2": "",
    }


def test_reading_leaves_nothing_in_the_home_folder(tmp_path, monkeypatch):
    """ONNX Runtime would store a device id there, for its telemetry."""
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY")
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    (tmp_path / "home").mkdir()
    kg("extract", SAMPLE, "--out", "out.jsonl", cwd=tmp_path, env={"HOME": str(tmp_path / "home")})
    assert list((tmp_path / "home").iterdir()) == []


def test_ground_says_why(tmp_path):
    [row] = rows("ground", "wild-type Hdm2", cwd=tmp_path)
    assert (row["entity"], row["method"]) == ("uniprot:Q00987", "exact")
    assert row["why"].startswith('stripped "wild-type" (equivalent); "')


def test_query_lists_its_templates_with_no_graph(tmp_path):
    assert "evidence A B" in [row["template"] for row in rows("query", cwd=tmp_path)]


def test_the_demo_keeps_to_its_folder_and_shows_no_pmid(tmp_path):
    elsewhere = {"KG_GRAPH": "mine", "KG_NEO4J": "bolt://127.0.0.1:9"}
    first = kg("demo", cwd=tmp_path, env=elsewhere).stdout
    assert kg("demo", cwd=tmp_path).stdout == first
    assert [path.name for path in tmp_path.iterdir()] == ["kg-demo"]
    assert "not published papers" in first
    page = (tmp_path / "kg-demo/apoptosis.html").read_text(encoding="utf-8")
    assert "not published papers" in page and '"pmid:' not in page
    assert (tmp_path / "kg-demo/report.tsv").read_text(encoding="utf-8").count(
        "\tsupported\t"
    ) >= 30


@pytest.mark.parametrize("heavy", ["kuzu", "neo4j", "numpy", "onnxruntime", "pydantic", "rich"])
def test_start_up_imports_nothing_heavy(heavy):
    code = f"import sys, kgbuild.cli.main; sys.exit({heavy!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
