"""KEGG's KGML format."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from kgbuild.errors import KgError
from kgbuild.grounding.lexicon import Lexicon
from kgbuild.pathways.model import Box, Pathway, edge_from

LARGEST_KGML = 20_000_000  # bytes; KEGG's largest map is a tenth of this


def parse_kgml(content: bytes, lexicon: Lexicon) -> Pathway:
    """Groups are expanded to their genes, and boxes that KEGG draws twice are merged."""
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
    # A repeated box stands where most of its relations are drawn.
    uses = Counter(key for source, target, _ in relations for key in (source, target))
    boxes: dict[frozenset[str], Box] = {}
    for key in sorted(proteins, key=lambda key: -uses[key]):
        if proteins[key] not in boxes:
            label = _label(proteins[key], lexicon)
            boxes[proteins[key]] = Box(label, proteins[key], *_place(entries[key], len(boxes)))
    words: Mapping[tuple[Box, Box], set[str]] = defaultdict(set)
    for source, target, subtypes in relations:
        words[boxes[proteins[source]], boxes[proteins[target]]].update(subtypes)
    edges = tuple(edge_from(*ends, subtypes) for ends, subtypes in words.items())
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


def _place(entry: Element, number: int) -> tuple[float, float]:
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


def _label(proteins: frozenset[str], lexicon: Lexicon) -> str:
    """The protein, the family that the box spells out, or a short list."""
    entities = sorted(filter(None, map(lexicon.entity, proteins)), key=lambda entity: entity.name)
    names = [entity.name for entity in entities]
    if len(names) == 1:
        return names[0]
    for family in lexicon.families(entities[0].id):
        members = {member for member in lexicon.members(family) if member.startswith("uniprot:")}
        if members == proteins and (entity := lexicon.entity(family)):
            return entity.name
    stem = re.sub(r"\d+[A-Z]?\Z|[A-Z]\Z", "", names[0])
    if len(names) <= 3 and len(stem) > 2 and all(name.startswith(stem) for name in names):
        return stem + "/".join(name.removeprefix(stem) for name in names)
    best = max(entities, key=lambda entity: entity.papers)
    return "/".join(names) if len(names) == 2 else f"{best.name} +{len(names) - 1}"
