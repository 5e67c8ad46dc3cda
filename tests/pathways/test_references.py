import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from kgbuild.errors import KgError
from kgbuild.pathways import kegg
from kgbuild.pathways.kgml import parse_kgml
from kgbuild.pathways.references import find_pathway
from tests.pathways.maps import kgml
from tests.support import free_port


def test_groups_expand_and_repeats_merge(lexicon):
    edges = parse_kgml(kgml(), lexicon).edges
    assert [(e.source.label, e.target.label, e.sign, e.wording) for e in edges] == [
        ("AKT", "BAD", -1, "inhibition, phosphorylation"),
        ("TP53", "BAX", 1, "expression"),
        ("TP53", "BAK1", 1, "expression"),
        ("CASP3", "BAD", 1, "activation"),
    ]


def test_a_label_keeps_numbers_whole(lexicon):
    content = kgml().replace(b'"hsa:836"', b'"hsa:29775 hsa:84433 hsa:79092"')
    assert parse_kgml(content, lexicon).boxes[-1].label == "CARD10/11/14"


def test_the_real_apoptosis_map(lexicon, shared):
    pathway = find_pathway(str(shared / "reference/kegg_restricted/hsa04210.xml"), lexicon)
    assert (pathway.title, len(pathway.edges)) == ("Apoptosis", 136)


def test_every_gene_of_the_core_definition_is_its_approved_symbol(lexicon):
    for box in find_pathway("Apoptosis", lexicon).boxes:
        assert {lexicon.entity(protein).name for protein in box.proteins} == set(box.symbols)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (kgml()[:-9], "not well-formed"),
        (b"<html/>", "not KGML"),
        (kgml().replace(b"hsa:", b"mmu:"), "no human genes"),
        (kgml().replace(b'entry2="8"', b'entry2="80"'), "'80', which is absent"),
    ],
)
def test_faults(lexicon, content, fault):
    with pytest.raises(KgError, match=fault):
        parse_kgml(content, lexicon)


@pytest.fixture
def service(monkeypatch, tmp_path):
    """A stand-in for KEGG that gives the queued replies, and notes what was asked."""
    replies, asked = [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            status, body = replies.pop(0)
            self.send_response(status)
            self.end_headers()
            self.wfile.write(body)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("KG_KEGG_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(kegg, "user_cache_path", lambda *_, **__: tmp_path)
        yield replies, asked
        server.shutdown()


def test_a_kegg_id_is_retried_then_cached(lexicon, service):
    replies, asked = service
    replies += [(503, b""), (200, kgml())]
    assert find_pathway("hsa99999", lexicon) == find_pathway("path:HSA99999", lexicon)
    assert asked == ["/get/hsa99999/kgml"] * 2


@pytest.mark.parametrize(
    ("reply", "fault"),
    [((404, b""), "no such pathway"), ((403, b""), "status 403"), ((200, b"<html/>"), "not KGML")],
)
def test_a_failure_is_not_cached(lexicon, service, reply, fault):
    service[0].extend([reply, (200, kgml())])
    with pytest.raises(KgError, match=fault):
        find_pathway("hsa99999", lexicon)
    assert find_pathway("hsa99999", lexicon).title == "Toy"


def test_kegg_out_of_reach(lexicon, service, monkeypatch):
    monkeypatch.setenv("KG_KEGG_URL", f"http://127.0.0.1:{free_port()}")
    with pytest.raises(KgError, match="cannot reach KEGG"):
        find_pathway("hsa99999", lexicon)
