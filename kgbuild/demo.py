"""`kg demo`: the real pipeline on the bundled sample texts."""

from pathlib import Path

from kgbuild.asking import rebuild_pathway
from kgbuild.grounding.lexicon import Lexicon
from kgbuild.loading import load
from kgbuild.outputs import replacing
from kgbuild.pathways.comparison import Comparison
from kgbuild.pathways.references import find_pathway
from kgbuild.progress import Progress
from kgbuild.store.location import Location
from kgbuild.views.page import pathway_page
from kgbuild.views.report import report_row
from kgbuild.views.tables import Format, format_rows

SAMPLE = Path(__file__).with_name("sample.jsonl")
NOTICE = "Sample texts written for kg. They are not published papers."
PAGE = "apoptosis.html"
REPORT = "report.tsv"


def run_demo(folder: Path, progress: Progress) -> Comparison:
    """Leave a graph, a report and a page in `folder`, whatever graph the user has otherwise."""
    location, lexicon = Location(folder), Lexicon()
    load([SAMPLE], location, progress=progress)
    comparison = rebuild_pathway(location, find_pathway("apoptosis", lexicon), lexicon)
    report = format_rows([report_row(finding) for finding in comparison.findings], Format.TSV)
    for name, content in ((REPORT, report), (PAGE, pathway_page(comparison, NOTICE))):
        with replacing(folder / name) as partial:
            partial.write_text(content, encoding="utf-8")
    return comparison
