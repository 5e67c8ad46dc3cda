"""PubMed XML, as from efetch and the baseline and update files."""

from collections.abc import Iterator
from typing import BinaryIO
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from kgbuild.documents import Deletion, Document, Record, Unread
from kgbuild.errors import KgError
from kgbuild.sources.papers import paper_text, pmid_id, year_in

_ROOTS = {"PubmedArticleSet", "MedlineCitationSet", "BookDocumentSet", "PubmedBookArticleSet"}
_PAPERS = {"MedlineCitation", "BookDocument"}
_DELETIONS = {"DeleteCitation", "DeleteDocument"}


def read_pubmed_xml(stream: BinaryIO) -> Iterator[Record]:
    try:
        steps = iterparse(stream, events=("start", "end"))
        _, root = next(steps)
        if root.tag not in _ROOTS | {"PubmedArticle"}:
            raise KgError(f"not PubMed XML: it starts with <{root.tag}>, not <PubmedArticleSet>")
        for step, element in steps:
            if step == "end" and element.tag in _PAPERS:
                yield Unread(_document(element))
                root.clear()
            elif step == "end" and element.tag in _DELETIONS:
                yield from (Deletion(pmid_id(_words(pmid))) for pmid in element.iter("PMID"))
    except DefusedXmlException as error:
        raise KgError("declares XML entities, which PubMed XML never does") from error
    except (ParseError, LookupError, ValueError) as error:
        raise KgError(f"not well-formed XML: {error}") from error


def _words(element: Element | None) -> str:
    """An element's text with that of its inline markup, as in Bcl-x<sub>L</sub>."""
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _document(paper: Element) -> Document:
    pmid = paper.find("PMID")
    if pmid is None:
        raise KgError(f"a <{paper.tag}> has no <PMID>")
    title = _words(paper.find(".//ArticleTitle")) or _words(paper.find("Book/BookTitle"))
    parts = [(p.get("Label"), _words(p)) for p in paper.iterfind(".//Abstract/AbstractText")]
    abstract = " ".join(
        f"{label}: {words}" if label and label != "UNLABELLED" else words
        for label, words in parts
        if words
    )
    published = paper.find(".//PubDate")
    year = None if published is None else year_in(" ".join(published.itertext()))
    revised = [_words(part).zfill(2) for part in paper.iterfind("DateRevised/*")]
    text = paper_text(title, abstract)
    return Document(pmid_id(_words(pmid)), text, title, year, "-".join(revised))
