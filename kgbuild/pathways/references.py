"""Finds the pathway that a user names: built in, a file, or a KEGG id."""

import re
import tomllib
from pathlib import Path

from kgbuild.errors import KgError
from kgbuild.grounding.grounder import Grounder
from kgbuild.grounding.lexicon import Lexicon
from kgbuild.outputs import replacing
from kgbuild.pathways.kgml import LARGEST_KGML, parse_kgml
from kgbuild.pathways.model import Box, Pathway, edge_from
from kgbuild.sources.compression import DAMAGE, open_bytes

_KEGG_ID = re.compile(r"(?:path:)?(?:hsa|map)?:?([0-9]{5})", re.I)
_APOPTOSIS = Path(__file__).with_name("apoptosis.toml")


def find_pathway(name: str, lexicon: Lexicon) -> Pathway:
    path = Path(name)
    try:
        if name.lower() == "apoptosis":
            return _built_in(_APOPTOSIS, lexicon)
        if not path.is_file() and (kegg := _KEGG_ID.fullmatch(name)):
            return _from_kegg(f"hsa{kegg[1]}", lexicon)
        if not path.exists():
            raise KgError(
                "no such file; give a KGML file, a human KEGG id like hsa04210, or apoptosis"
            )
        with open_bytes(path) as stream:
            return parse_kgml(stream.read(LARGEST_KGML + 1), lexicon)
    except KgError as error:
        raise KgError(f"{name}: {error}") from error
    except (OSError, *DAMAGE) as error:
        raise KgError(
            f"{name}: cannot be read: {getattr(error, 'strerror', None) or error}"
        ) from error


def _from_kegg(map_id: str, lexicon: Lexicon) -> Pathway:
    from kgbuild.pathways.kegg import cache_file, fetch_kgml  # requests is slow to import

    cached = cache_file(map_id)
    if cached.is_file():
        return find_pathway(str(cached), lexicon)
    content = fetch_kgml(map_id)
    pathway = parse_kgml(content, lexicon)  # first, so that an error page is never cached
    with replacing(cached) as partial:
        partial.write_bytes(content)
    return pathway


def _built_in(path: Path, lexicon: Lexicon) -> Pathway:
    definition = tomllib.loads(path.read_text(encoding="utf-8"))
    grounder = Grounder(lexicon)
    boxes = {}
    for label, box in definition["boxes"].items():
        proteins = frozenset(grounder.ground(symbol).entity.id for symbol in box["genes"])
        boxes[label] = Box(label, proteins, tuple(box["genes"]), tuple(box["at"]))
    edges = [
        edge_from(boxes[a], boxes[b], set(words), (boxes[a].place, boxes[b].place))
        for a, b, *words in definition["edges"]
    ]
    return Pathway(definition["title"], definition["credit"], tuple(boxes.values()), tuple(edges))
