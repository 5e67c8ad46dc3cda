"""One name to one entity: exact lookup, term-GGP mapping, then guarded fuzzy lookup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from extractor.spelling import plain
from kgbuild.grounding.lexicon import Entity, Lexicon, Name, Source
from kgbuild.grounding.lists import members_of
from kgbuild.grounding.names import distinguishers, latin_key, name_key, squeeze
from kgbuild.grounding.terms import Affix, Relation, without_prefix, without_suffix

_LONGEST_NAME = 200
_SHORTEST_FUZZY = 8
_SHORTEST_SYNONYM = 3
# A shared synonym goes to one gene only if that has this many times the papers of the next.
_DOMINANCE = 4


class Method(StrEnum):
    IDENTIFIER = "identifier"
    EXACT = "exact"
    FUZZY = "fuzzy"
    AMBIGUOUS = "ambiguous"
    UNKNOWN = "unknown"


@dataclass(frozen=True, slots=True)
class Match:
    """An entity with the reasons for it. An unresolved name has a `text:` entity."""

    entity: Entity
    method: Method
    listed: Name | None = None
    affixes: tuple[Affix, ...] = ()
    rivals: tuple[Entity, ...] = ()

    @property
    def resolved(self) -> bool:
        return self.method not in (Method.AMBIGUOUS, Method.UNKNOWN)

    @property
    def is_no_protein(self) -> bool:
        return self.listed is not None and not self.listed.entity


def unresolved(name: str) -> Match:
    key = name_key(name)
    return Match(Entity(f"text:{key}", key), Method.UNKNOWN)


def _standing(name: Name, term: str) -> tuple[int, bool]:
    """A sort key: trust in the source, and for the sources that record usage, the same case."""
    as_written = squeeze(name.spelling) == squeeze(term)
    if as_written and name.source is Source.FAMPLEX_NAME:
        return Source.SYMBOL, False  # curated from usage, so ahead of a symbol
    if name.source is Source.SYNONYM and "-" in term and name.spelling.lower() == term.lower():
        return Source.SYMBOL, True  # level with a symbol that lacks the hyphen: ALG-2 is not ALG2
    return name.source, not (as_written and name.source is Source.COMMON_NAME)


class Grounder:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        self.ground = lru_cache(maxsize=1 << 16)(self._ground)
        self.settle = lru_cache(maxsize=1 << 12)(self._settle)

    def ground_each(self, name: str) -> list[Match]:
        """As `ground`, but a list such as "JAK1/2" gives a match for each of its members."""
        whole = self.ground(name)
        members = [] if whole.resolved else [self.ground(part) for part in members_of(name)]
        return members if members and all(member.resolved for member in members) else [whole]

    def _ground(self, name: str) -> Match:
        name = " ".join(plain(name).split())
        if len(name) > _LONGEST_NAME:
            return unresolved(name)
        found = self._lookup(name) or self._identifier(name) or self._joined(name)
        return found or self._interrupted(name) or self._fuzzy(name) or unresolved(name)

    def _lookup(self, term: str) -> Match | None:
        names = self._names(term)
        # Case and hyphen make "p-ERK" phosphorylated ERK, though its key is that of PERK.
        prefixed = without_prefix(term)
        marked = prefixed and prefixed[0].relation in (Relation.PHOSPHORYLATED, Relation.REAGENT)
        if names and not (marked and all(plain(name.spelling) != term for name in names)):
            return self._choose(term, names)
        for affix, rest in filter(None, (without_suffix(term), prefixed)):
            if (inner := self.ground(rest)).resolved and inner.method is not Method.FUZZY:
                settled = self.settle(affix, inner.entity)
                if settled.relation is not Relation.OTHER:
                    return replace(inner, affixes=(settled, *inner.affixes))
        return self._choose(term, names) if names else None

    def _settle(self, affix: Affix, entity: Entity) -> Affix:
        """Decide whether a class noun describes the entity, or names something else after it."""
        if affix.relation is not Relation.CLASS:
            return affix
        noun = affix.words.lower().split()[-1].removesuffix("s")
        members = filter(None, map(self.lexicon.entity, self.lexicon.members(entity.id)))
        described = [noun in e.description for e in [*members] or [entity]]
        by_most = 2 * sum(described) > len(described)
        is_family = entity.id.startswith("fplx:")
        fits = is_family if noun in ("family", "protein") else by_most
        if noun == "kinase" and is_family and entity.name.endswith("K"):
            fits = False  # its K already says kinase: "JNK kinase" is the tier above JNK
        return Affix(affix.words, Relation.EQUIVALENT if fits else Relation.OTHER)

    def _names(self, term: str) -> list[Name]:
        key = name_key(term)
        names = self.lexicon.names(key) or self.lexicon.names(latin_key(key))
        if not names and len(key) > 3 and term.endswith("s"):
            # A plural means a family, or a protein that goes by a word: not "STAT3s".
            singulars = self.lexicon.names(key[:-1])
            names = [n for n in singulars if n.entity.startswith("fplx:") or n.spelling.islower()]
        return [
            name
            for name in names
            if name.source < Source.SYNONYM or len(squeeze(name.spelling)) >= _SHORTEST_SYNONYM
            if name.entity or squeeze(name.spelling) == squeeze(term)  # CCl4 is not CCL4
        ]

    def _choose(self, term: str, names: Sequence[Name]) -> Match:
        top = min(_standing(name, term) for name in names)
        best = {name.entity: name for name in names if _standing(name, term) == top}
        if "" in best:
            return replace(unresolved(term), listed=best[""])
        entities = filter(None, map(self.lexicon.entity, {name.entity for name in names}))
        ranked = sorted(entities, key=lambda e: (e.id not in best, -e.papers, e.id))
        if len(best) > 1 and ranked[0].papers <= _DOMINANCE * ranked[1].papers:
            return replace(unresolved(term), method=Method.AMBIGUOUS, rivals=tuple(ranked))
        return Match(ranked[0], Method.EXACT, best[ranked[0].id], rivals=tuple(ranked[1:]))

    def _identifier(self, name: str) -> Match | None:
        space, _, local = name.rpartition(":")
        candidates = [f"{space.lower()}:{local}"]
        candidates += [f"uniprot:{local.upper()}"] * (space.lower() in ("", "uniprot"))
        entity = next(filter(None, map(self.lexicon.entity, candidates)), None)
        return Match(entity, Method.IDENTIFIER) if entity else None

    def _joined(self, name: str) -> Match | None:
        """Several names of one protein written together: "Smac/DIABLO", "p21(WAF1/CIP1)"."""
        parts = [part.strip() for part in re.split(r"[/()]", name) if part.strip()]
        if len(parts) < 2:
            return None
        matches = [self.ground(part) for part in parts]
        for match in matches:
            if match.resolved and all(match.entity in (m.entity, *m.rivals) for m in matches):
                return match
        return None

    def _interrupted(self, name: str) -> Match | None:
        """A name that defines an abbreviation midway: "interleukin (IL)-6"."""
        parts = re.fullmatch(r"([^()]+) \((\w+)\)([^()]+)", name)
        readings = (self.ground(parts[n] + parts[3]) for n in (1, 2)) if parts else ()
        return next((match for match in readings if match.resolved), None)

    def _fuzzy(self, name: str) -> Match | None:
        """Forgive one slip in a long word of a spelled-out name, if only one protein is so near."""
        key = name_key(name)
        if len(key) < _SHORTEST_FUZZY:
            return None
        keys = self.lexicon.keys_starting(key[:3])
        near = process.extract(key, keys, scorer=OSA.distance, score_cutoff=1, limit=None)
        names = [
            listed
            for other, _, _ in near
            for listed in self.lexicon.names(other)
            if distinguishers(listed.spelling) == distinguishers(name)
            if not self._has_other_name(name, listed.spelling)
        ]
        if len({listed.entity for listed in names}) != 1:
            return None
        match = self._choose(name, names)
        return replace(match, method=Method.FUZZY) if match.resolved else None

    def _has_other_name(self, name: str, near: str) -> bool:
        """Whether the word that differs is no slip: "ubiquitin" is not a mistyped "ubiquilin"."""
        ours, theirs = (
            {word.removesuffix("s") for word in re.findall(r"[a-z]+", spelling.lower())}
            for spelling in (name, plain(near))
        )
        return any(self.lexicon.names(word) for word in ours - theirs)

    def suggestions(self, name: str, most: int = 5) -> list[Entity]:
        """What a user may have meant. Only ever shown, never used."""
        if rivals := self.ground(name).rivals:
            return list(rivals[:most])
        key = name_key(name)[:_LONGEST_NAME]
        keys = self.lexicon.keys_starting(key[:1]) if key else []
        near = process.extract(key, keys, scorer=fuzz.ratio, score_cutoff=65, limit=40)
        scored = [(score, e) for other, score, _ in near for e in self._entities(other)]
        scored.sort(key=lambda pair: (-round(pair[0] / 15), -pair[1].papers))
        return list(dict.fromkeys(entity for _, entity in scored))[:most]

    def _entities(self, key: str) -> Iterator[Entity]:
        return filter(None, (self.lexicon.entity(name.entity) for name in self.lexicon.names(key)))
