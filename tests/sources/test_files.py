import bz2
import gzip
import lzma
import shutil

import pytest

from extractor.types import Span
from kgbuild.documents import LONGEST_TEXT, Deletion, Document
from kgbuild.errors import KgError
from kgbuild.sources.files import read_sources

LINE = b'{"pmid": "12", "title": "Title", "abstract": "Body.", "year": 1999}\n'
PAPER = Document("pmid:12", "Title\n\nBody.", "Title", 1999)
XML = b"""<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet SYSTEM "http://127.0.0.1:9/never-fetched.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID Version="1">7</PMID>
  <DateRevised><Year>2020</Year><Month>3</Month><Day>09</Day></DateRevised>
  <Article><Journal><JournalIssue><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>
  </JournalIssue></Journal><ArticleTitle>On Bcl-x<sub>L</sub></ArticleTitle>
  <Abstract><AbstractText Label="AIM">It does <i>not</i>
     bind.</AbstractText><AbstractText>More.</AbstractText></Abstract></Article>
  <OtherAbstract><AbstractText>Autre.</AbstractText></OtherAbstract>
  <CommentsCorrectionsList><CommentsCorrections><PMID>99</PMID></CommentsCorrections>
  </CommentsCorrectionsList></MedlineCitation></PubmedArticle>
<DeleteCitation><PMID>8</PMID></DeleteCitation></PubmedArticleSet>"""


def read(folder, files, notes=None):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    source = folder / next(iter(files)) if len(files) == 1 else folder
    return list(read_sources([source], ([] if notes is None else notes).append))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", LINE),
        ("A.JSONL", b"\xef\xbb\xbf\r\n" + LINE.replace(b"\n", b"\r\n\r\n")),
        ("a.txt", LINE),
        ("a.jsonl.gz", gzip.compress(LINE)),
        ("a.jsonl.bz2", bz2.compress(LINE)),
        ("a.jsonl.xz", lzma.compress(LINE)),
        ("a.json", b'{"PMID": 12.0, "Title": "Title ", "Abstract": "Body.", "Year": "1999-03-01"}'),
        (
            "a.jsonl",
            b'{"pmid": NaN, "id": "PMID:12", "title": "Title", "abstract": "Body.", "year": 1999}',
        ),
    ],
)
def test_json_lines_however_saved(tmp_path, name, content):
    assert [record.document for record in read(tmp_path, {name: content})] == [PAPER]


def test_a_title_alone_is_a_document(tmp_path):
    [record] = read(tmp_path, {"a.jsonl": b'{"id": 5, "title": "Only", "abstract": null}'})
    assert record.document == Document("5", "Only", "Only")


@pytest.mark.parametrize("name", ["a.xml", "pubmed_result.txt"])
def test_pubmed_xml(tmp_path, name):
    paper, deletion = read(tmp_path, {name: XML})
    text = "On Bcl-xL\n\nAIM: It does not bind. More."
    assert paper.document == Document("pmid:7", text, "On Bcl-xL", 1998, "2020-03-09")
    assert deletion == Deletion("pmid:8")


def test_real_pubmed_files(shared):
    records = list(read_sources([shared / "literature/formats/pubmed-xml"], print))
    papers = [record.document for record in records if not isinstance(record, Deletion)]
    assert len(papers) == 583
    assert all(paper.year for paper in papers)
    assert sum(not paper.title for paper in papers) == 8  # these have an empty <ArticleTitle/>


def test_standoff_gives_its_proteins(tmp_path):
    files = {
        "PMID-3.txt": b"Title\r\nMyc.",
        "PMID-3.a1": b"T4\tProtein 7 10\tMyc\r\n",
        "LICENSE": b"x",
        "none.jsonl": b"",
    }
    notes = []
    [record] = read(tmp_path, files, notes)
    assert (record.document.id, record.stem) == ("pmid:3", "PMID-3")
    assert record.proteins == (("T4", Span(7, 10)),)
    assert record.document.text[7:10] == "Myc"
    assert notes == ["Passed over 2 file(s), empty or of other kinds: LICENSE, none.jsonl"]


def test_text_files_are_told_apart_by_content(tmp_path):
    files = {
        "a/x.txt": b"One.\n",
        "b/x.txt": b"Two.",
        "c/copy.txt": b"One.\r\n",
        ".git/y.txt": b"No",
    }
    one, two, copy = (record.document.id for record in read(tmp_path, files))
    assert one == copy != two


@pytest.mark.parametrize("kind", ["zip", "gztar"])
def test_a_compressed_folder(tmp_path, kind):
    read(tmp_path / "in", {"deep/a.jsonl": LINE})
    archive = shutil.make_archive(tmp_path / "all", kind, tmp_path / "in")
    assert [r.document for r in read_sources([tmp_path / archive], print)] == [PAPER]


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.jsonl", LINE + b'{"pmid": ', "line 2: not valid JSON"),
        ("a.json", b"[" + LINE.strip() + b"]", "no list around them"),
        ("a.jsonl", b'{"text": "x"}', 'needs a "pmid"'),
        ("a.jsonl", b'{"pmid": "abc", "text": "x"}', "'abc' is not a PMID"),
        ("a.jsonl", b'{"pmid": 1, "body": "x"}', 'has no "text"'),
        ("a.jsonl", b'{"pmid": 1, "text": ["x"]}', '"text" must be a string'),
        ("a.jsonl", b'{"pmid": 1, "text": "x", "year": "soon"}', "no four-digit year"),
        ("a.jsonl", b'{"pmid": 1, "text": "\\ud83d"}', "surrogate"),
        pytest.param("a.jsonl", b"[" * 100_000, "too deep", id="deep"),
        ("a.jsonl", b"", "holds no documents"),
        ("a.jsonl.xz", lzma.compress(LINE)[:-20], "damaged or cut short"),
        ("a.jsonl.gz", LINE, "cannot be read"),
        ("a.zip", LINE, "cannot be read"),
        ("a.txt", "β".encode("utf-16"), "not UTF-8"),
        pytest.param("a.txt", b"x" * (LONGEST_TEXT + 1), "longer than", id="long"),
        ("a.txt", b"\nPMID- 123\nTI  - A title", "PubMed format"),
        ("a.txt", b"123\n456\n", "a list of PMIDs"),
        ("a.pdf", b"%PDF", "a .pdf file cannot be loaded"),
        ("a.xml", XML[:-30], "not well-formed"),
        ("a.xml", b"<article/>", "not PubMed XML"),
        ("a.xml", b'<!DOCTYPE a [<!ENTITY e "x">]><PubmedArticleSet/>', "declares XML entities"),
    ],
)
def test_faults_name_the_file_and_the_cause(tmp_path, name, content, fault):
    with pytest.raises(KgError, match=fault) as raised:
        read(tmp_path, {name: content})
    assert name in str(raised.value)
