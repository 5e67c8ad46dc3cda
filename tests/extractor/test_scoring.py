import json
import re
import tarfile

import pytest

from extractor.scoring import Counts, score_document, totals
from extractor.standoff import parse_standoff
from tests.support import kg

TEXT = "Myc (c-Myc) gene expression was very strongly induced by Ras"
PROTEINS = "T1\tProtein 0 3\tMyc\nT2\tProtein 5 10\tc-Myc\nT3\tProtein 57 60\tRas\n"


def events(theme="T1", induced="46 53", cause=" Cause:T3"):
    return (
        f"T4\tGene_expression 17 27\tx\nT5\tPositive_regulation {induced}\tx\n"
        f"E1\tGene_expression:T4 Theme:{theme}\nE2\tPositive_regulation:T5 Theme:E1{cause}\n"
    )


@pytest.mark.parametrize(
    ("answer", "matched"),
    [
        (events(), 2),
        (events(theme="T2"), 2),  # an equivalent name
        (events(induced="37 53"), 2),  # one word wider
        (events(induced="32 53"), 1),  # two words wider
        (events(cause=""), 1),
        (events(theme="T3"), 0),
    ],
)
def test_matching(answer, matched):
    gold = parse_standoff({"gold": PROTEINS + "*\tEquiv T1 T2\n" + events()}, TEXT)
    counts = score_document(TEXT, gold, parse_standoff({"answer": PROTEINS + answer}, TEXT))
    assert totals([counts])["ALL-TOTAL"] == Counts(2, matched, 2, matched)


@pytest.fixture(scope="module")
def unpacked(shared, tmp_path_factory):
    folder = tmp_path_factory.mktemp("ge11")
    for archive in ("corpora/ge11.tar.xz", "checks/scorer-fixture.tar.xz"):
        with tarfile.open(shared / archive) as tar:
            tar.extractall(folder, filter="data")
    return folder


def test_the_official_table_count_for_count(unpacked):
    table = (unpacked / "scorer-fixture/official-task1-approximate.txt").read_text(encoding="utf-8")
    official = [
        [name.strip("=[]"), *map(float, numbers)]
        for name, *numbers in (re.sub(r"[()]", " ", line).split() for line in table.splitlines())
        if numbers and numbers[0].isdigit()
    ]
    done = kg(
        "evaluate",
        "ge11/devel",
        "--answers",
        "scorer-fixture/answers",
        "--format",
        "json",
        cwd=unpacked,
    )
    assert len(official) == 13
    assert [list(row.values()) for row in json.loads(done.stdout)] == official


def test_the_shipped_model_reaches_59(unpacked):
    total = json.loads(kg("evaluate", "ge11/devel", "--format", "json", cwd=unpacked).stdout)[-1]
    assert total["gold"] == 3243
    assert total["f1"] >= 59
