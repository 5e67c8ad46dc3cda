"""The page in real Chromium."""

import shutil
from itertools import combinations

import pytest
from playwright.sync_api import sync_playwright

from kgbuild.views.page import COLOURS
from tests.pathways.maps import kgml
from tests.support import ev, kg, load_records, missing, reading

MARKUP = "</script><img src=x onerror=\"window.ran=1\"><a href='x'>😀</a><!-- {{ 7*7 }}"
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path:
        missing("Chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


@pytest.fixture
def show(browser, embedded, tmp_path):
    requests, errors = [], []
    page = browser.new_page(viewport={"width": 1400, "height": 850})
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))

    def draw(reference, readings):
        load_records(embedded, readings)
        # Under an ASCII locale, where pyvis's own writer fails.
        plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
        kg(
            "pathway",
            reference,
            "--html",
            "p.html",
            "--graph",
            embedded.folder,
            cwd=tmp_path,
            env=plain,
        )
        page.goto((tmp_path / "p.html").as_uri())
        page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done), 200))")
        return page

    yield draw
    assert requests == [(tmp_path / "p.html").as_uri()]
    assert errors == []
    page.close()


@pytest.fixture
def page(show, tmp_path):
    (tmp_path / "toy.xml").write_bytes(kgml("&lt;/title&gt;&lt;img src=x&gt;"))
    inhibits = ev("down", "inhibits", 1, cause=0)
    raises = ev("up", "induces", 1, cause=0)
    return show(
        "toy.xml",
        [
            reading(f"With {MARKUP} [Akt] inhibits [Bad].", inhibits, id="pmid:42", title=MARKUP),
            reading(
                "[Akt] never inhibits [Bad].",
                ev("down", "inhibits", 1, cause=0, negated=True),
                id="x:7",
            ),
            reading("[p53] induces [Bax].", raises, id=f"pmid-not:{MARKUP}"),
            reading("[Bax] induces [caspase-3].", raises, id="pmid:44"),
        ],
    )


def drawn(page, source, target):
    """The edge's line, its grey band if it has one, and the middle of the line on the screen."""
    return page.evaluate(
        """([source, target]) => {
          const n = findings.findIndex(f => f.source === source && f.target === target);
          const at = network.canvasToDOM(network.body.edges[`line${n}`].edgeType.getPoint(0.5));
          const frame = document.getElementById("network").getBoundingClientRect();
          return [edges.get(`line${n}`), edges.get(`band${n}`), [frame.x + at.x, frame.y + at.y]];
        }""",
        [source, target],
    )


def test_a_click_on_an_edge_shows_its_sentences_as_text(page):
    page.mouse.click(*drawn(page, "AKT", "BAD")[2])
    asserted, denied = page.locator("#panel .asserted"), page.locator("#panel .denied")
    assert asserted.locator(".sentence").text_content() == f"With {MARKUP} Akt inhibits Bad."
    assert asserted.locator("mark").all_text_contents() == ["Akt", "inhibits", "Bad"]
    assert MARKUP in asserted.locator(".source-line").text_content()
    assert denied.locator(".sentence").text_content() == "Akt never inhibits Bad."
    links = page.locator("a").evaluate_all("links => links.map(link => link.href)")
    assert links == ["https://pubmed.ncbi.nlm.nih.gov/42/"]
    assert page.locator("h1").text_content() == "</title><img src=x>"
    assert page.locator("img").count() == 0
    assert page.evaluate("window.ran") is None


def test_only_a_pmid_links_to_pubmed(page):
    page.get_by_role("button", name="TP53 → BAX").click()
    assert f"pmid-not:{MARKUP}" in page.locator(".source-line").text_content()
    assert page.locator("a").count() == 0


def test_sign_and_reference_show_at_a_glance(page):
    def look(source, target):
        line, band, _ = drawn(page, source, target)
        return (
            line["color"]["color"],
            line["arrows"]["to"]["type"],
            bool(line["dashes"]),
            bool(band),
        )

    assert look("AKT", "BAD") == (COLOURS["down"], "bar", False, True)
    assert look("TP53", "BAX") == (COLOURS["up"], "arrow", False, True)
    assert look("TP53", "BAK1") == (COLOURS["silent"], "arrow", True, False)
    assert look("BAX", "CASP3") == (COLOURS["up"], "arrow", False, False)


def test_filters_say_what_they_hide(page):
    page.get_by_label("Reference edges without evidence").uncheck()
    page.get_by_label("Links not in the reference").select_option(label="none")
    assert page.locator("#hidden").text_content() == "3 of 5 edges hidden"
    assert drawn(page, "BAX", "CASP3")[0]["hidden"]
    assert not drawn(page, "AKT", "BAD")[0]["hidden"]


def test_no_two_boxes_of_the_kegg_map_overlap_or_leave_the_screen(show, shared):
    page = show(shared / "reference/kegg_restricted/hsa04210.xml", [reading("Nothing here.")])
    boxes = page.evaluate(
        """nodes.getIds().map(id => network.getBoundingBox(id)).map(b =>
             [{x: b.left, y: b.top}, {x: b.right, y: b.bottom}].map(p => network.canvasToDOM(p)))"""
    )
    frame = page.locator("#network").bounding_box()
    assert len(boxes) > 70
    assert all(
        a["x"] >= 0 and a["y"] >= 0 and b["x"] <= frame["width"] and b["y"] <= frame["height"]
        for a, b in boxes
    )
    for (a, b), (c, d) in combinations(boxes, 2):
        assert b["x"] <= c["x"] or d["x"] <= a["x"] or b["y"] <= c["y"] or d["y"] <= a["y"]
