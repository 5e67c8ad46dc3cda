"""KEGG's KGML format."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import takewhile
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from kgbuild.errors import KgError
from kgbuild.grounding.lexicon import Entity, Lexicon
from kgbuild.pathways.model import Box, Pathway, Point, edge_from

LARGEST_KGML = 20_000_000  # bytes; KEGG's largest map is a tenth of this
# KGML has no word for cleavage. It draws a protease as activating or inhibiting what it cleaves.
_PROTEASE = re.compile(
    r"^(?:caspase|calpain|cathepsin|granzyme) \w+\b(?! associated)|peptidase(?! inh)"
)


def parse_kgml(content: bytes, lexicon: Lexicon) -> Pathway:
    """Groups are expanded to their genes, and a relation that KEGG draws twice is one edge."""
    root = _root(content)
    entries = {entry.get("id", ""): entry for entry in root.iter("entry")}
    proteins = {key: found for key, e in entries.items() if (found := _proteins(e, lexicon))}
    if not proteins:
        raise KgError("the map has no human genes; use the hsa version of the pathway")

    def genes(key: str) -> list[str]:
        if key not in entries:
            raise KgError(f"a relation refers to entry {key!r}, which is absent")
        parts = [part.get("id", "") for part in entries[key].iter("component")]
        return [part for part in parts or [key] if part in proteins]

    relations = [
        (source, target, {subtype.get("name", "") for subtype in relation.iter("subtype")})
        for relation in root.iter("relation")
        for source in genes(relation.get("entry1", ""))
        for target in genes(relation.get("entry2", ""))
        if proteins[source] != proteins[target]
    ]
    places = {key: _place(entries[key], n) for n, key in enumerate(proteins)}
    boxes, proteases = {}, set()
    for key, members in proteins.items():
        if members not in boxes:
            named = sorted(filter(None, map(lexicon.entity, members)), key=lambda e: e.name)
            symbols = tuple(entity.name for entity in named)
            boxes[members] = Box(_label(named, lexicon), members, symbols, places[key])
            if all(_PROTEASE.search(entity.description) for entity in named):
                proteases.add(boxes[members])
    words: defaultdict[tuple[Box, Box], set[str]] = defaultdict(set)
    ends: dict[tuple[Box, Box], tuple[Point, Point]] = {}
    for source, target, subtypes in relations:
        pair = boxes[proteins[source]], boxes[proteins[target]]
        words[pair] |= subtypes
        ends.setdefault(pair, (places[source], places[target]))
    edges = tuple(edge_from(*pair, words[pair], ends[pair], pair[0] in proteases) for pair in words)
    name = root.get("name", "").removeprefix("path:")
    credit = f"KEGG {name}, © Kanehisa Laboratories"
    return Pathway(root.get("title") or name, credit, tuple(boxes.values()), edges)


def _root(content: bytes) -> Element:
    if len(content) > LARGEST_KGML:
        raise KgError(f"larger than {LARGEST_KGML:,} bytes, so not a KEGG map")
    try:
        root: Element = fromstring(content)
    except DefusedXmlException as error:
        raise KgError("declares XML entities, which KGML never does") from error
    except (ParseError, LookupError, ValueError) as error:
        raise KgError(f"not KGML, or not well-formed XML: {error}") from error
    if root.tag != "pathway":
        raise KgError(f"not KGML: it starts with <{root.tag}>, not <pathway>")
    return root


def _proteins(entry: Element, lexicon: Lexicon) -> frozenset[str]:
    genes = re.findall(r"\bhsa:(\d+)", entry.get("name", "")) if entry.get("type") == "gene" else []
    return frozenset(filter(None, map(lexicon.product_of, genes)))


def _place(entry: Element, number: int) -> Point:
    graphics = entry.find("graphics")
    try:
        x, y = (float("" if graphics is None else graphics.get(axis, "")) for axis in "xy")
    except ValueError:
        x = y = math.nan
    if math.isfinite(x + y):
        return x, y
    # KGML makes positions optional. A sunflower spiral spaces such boxes evenly.
    radius, angle = 60 * math.sqrt(number), 2.4 * number
    return radius * math.cos(angle), radius * math.sin(angle)


def _label(entities: Sequence[Entity], lexicon: Lexicon) -> str:
    """The protein, the family that the box spells out, or a short list."""
    names = [entity.name for entity in entities]
    if len(names) == 1:
        return names[0]
    for family in lexicon.families(entities[0].id):
        members = {member for member in lexicon.members(family) if member.startswith("uniprot:")}
        if members == {entity.id for entity in entities} and (whole := lexicon.entity(family)):
            return whole.name
    stem = "".join(c[0] for c in takewhile(lambda c: len(set(c)) == 1, zip(*names, strict=False)))
    if any(name.removeprefix(stem)[:1].isdigit() for name in names):
        stem = stem.rstrip("0123456789")  # CARD10/11, not CARD10/1
    if len(names) <= 3 and len(stem) > 2 and stem not in names:
        return stem + "/".join(name.removeprefix(stem) for name in names)
    best = max(entities, key=lambda entity: entity.papers)
    return "/".join(names) if len(names) == 2 else f"{best.name} +{len(names) - 1}"
