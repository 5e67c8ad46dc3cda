import os

import pytest

from extractor.engine import Extractor
from kgbuild import asking, loading
from kgbuild.demo import SAMPLE
from kgbuild.documents import Deletion
from kgbuild.loading import Summary, load
from kgbuild.progress import Progress
from kgbuild.store.location import Location
from tests.support import contents, ev, load_records, reading, write_lines


def titles(location):
    rows = asking.cypher(location, "MATCH (d:Document) RETURN d.title AS title, d.year AS year")
    return sorted((row["title"], row["year"]) for row in rows)


def test_known_papers_are_not_read_again_and_keep_their_fields(embedded, tmp_path, monkeypatch):
    load_records(embedded, [reading("A text.", id="pmid:1", title="Old", year=2001)])
    monkeypatch.setattr(Extractor, "find_mentions", lambda *_: pytest.fail("read again"))
    bare = write_lines(tmp_path / "a.jsonl", [{"pmid": 1, "text": "A text."}])
    assert load([bare], embedded) == Summary(unchanged=1)
    titled = write_lines(tmp_path / "b.jsonl", [{"pmid": 1, "text": "A text.", "title": "New"}])
    assert load([titled], embedded) == Summary(replaced=1)
    assert titles(embedded) == [("New", 2001)]


@pytest.mark.parametrize("together", [False, True])
def test_an_older_revision_does_not_displace_a_newer(embedded, together):
    new = reading("New.", title="New", revision="2021-01-01")
    old = reading("Old.", title="Old", revision="2020-12-31")
    for records in [[new, old]] if together else [[new], [old]]:
        load_records(embedded, records)
    assert titles(embedded) == [("New", None)]


@pytest.mark.parametrize("together", [False, True])
def test_a_title_alone_does_not_displace_an_abstract(embedded, together):
    full = reading("Title. [Bim] binds [Bax].", ev("bind", "binds", 0, 1), title="Title.")
    bare = reading("Title.", title="Title.")
    for records in [[full, bare]] if together else [[full], [bare]]:
        load_records(embedded, records)
    assert asking.stats(embedded)["events"] == 1


def test_a_title_alone_can_follow_a_deletion(embedded):
    load_records(embedded, [Deletion("a"), reading("Back", id="a", title="Back")])
    assert titles(embedded) == [("Back", None)]


def test_a_deletion_takes_a_paper_out(embedded):
    load_records(embedded, [reading("A.", id="a", title="A"), reading("B.", id="b", title="B")])
    assert load_records(embedded, [Deletion("a"), Deletion("c")]) == Summary(removed=1, unchanged=1)
    assert titles(embedded) == [("B", None)]


def test_an_edited_file_replaces_its_text_unless_a_copy_still_holds_it(embedded, tmp_path):
    draft, copy = tmp_path / "draft.txt", tmp_path / "copy.txt"
    for text, files, summary in [
        ("First.", [draft], Summary(added=1)),
        ("Second.", [draft], Summary(added=1, removed=1)),
        ("Second.", [copy], Summary(unchanged=1)),
        ("Third.", [draft], Summary(added=1)),
    ]:
        files[0].write_text(text, encoding="utf-8")
        assert load(files, embedded) == summary
    assert asking.stats(embedded)["documents"] == 2


def test_a_file_that_was_renamed_and_then_edited_counts_once(embedded, tmp_path):
    folder = tmp_path / "in"
    folder.mkdir()
    first, second = folder / "a.txt", folder / os.fsdecode(b"caf\xe9.txt")
    first.write_text("First.", encoding="utf-8")
    load([folder], embedded)
    first.rename(second)
    load([folder], embedded)
    second.write_text("Second.", encoding="utf-8")
    assert load([folder], embedded) == Summary(added=1, removed=1)


def test_a_pmid_file_keeps_the_year_and_takes_an_edit(embedded, tmp_path):
    load_records(embedded, [reading("Title\n\nBody.", id="pmid:5", title="Title", year=2001)])
    for text, summary in (("Title\nBody.\n", Summary(unchanged=1)), ("New.", Summary(replaced=1))):
        (tmp_path / "PMID-5.txt").write_text(text, encoding="utf-8")
        assert load([tmp_path / "PMID-5.txt"], embedded) == summary


def test_an_interrupted_load_keeps_what_it_had_read(embedded, tmp_path, monkeypatch):
    class Impatient(Progress):
        def update(self, stage, done, total):
            if (stage, done) == ("Reading", 7):
                raise KeyboardInterrupt

    monkeypatch.setattr(loading, "_DOCUMENTS_A_COMMIT", 5)
    with pytest.raises(KeyboardInterrupt):
        load([SAMPLE], embedded, progress=Impatient())
    assert load([SAMPLE], embedded) == Summary(added=7, unchanged=5)
    load([SAMPLE], Location(tmp_path / "unbroken"))
    assert contents(embedded) == contents(Location(tmp_path / "unbroken"))


def test_a_text_that_never_ends_its_sentence_is_quoted_in_part(embedded):
    padding = "and so on " * 5000
    load_records(
        embedded, [reading(f"{padding}[Bim] binds [Bax] {padding}", ev("bind", "binds", 0, 1))]
    )
    [row] = asking.query(embedded, "evidence", ["Bim", "Bax"]).rows
    assert len(row["sentence"]) < 2100
    assert row["sentence"][row["trigger_start"] : row["trigger_end"]] == "binds"
