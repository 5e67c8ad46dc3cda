"""Lists of names: "Bax, Bak and Bok", and with a shared stem, "caspase-3, -8 and -9"."""

import re
from collections.abc import Iterator, Sequence

from extractor.spelling import plain
from extractor.types import Span

_MEMBER = r"(?:\d{1,2}[A-Za-z]?|alpha|beta|gamma|delta)"
_JOINT = r"(?:,? (?:and/or|and|or) |, ?|/)"
_LIST = re.compile(rf"(?P<stem>.*?[A-Za-z])[- ]?(?P<members>{_MEMBER}(?:{_JOINT}-?{_MEMBER})+)")
# Outside the mention, only a hyphen or slash shows that a number is not a count or a dose.
_TAIL = re.compile(rf"(?:(?:{_JOINT}[-\u2010\u2011\u2013]|/)\d{{1,2}}(?![\w%]|\.\d)){{1,9}}")
_CLOSING = re.compile(r"(,?) (?:and/or|and|or) (?:of )?|/")


def coordinated(text: str, mentions: Sequence[Span]) -> Iterator[Sequence[Span]]:
    """Runs of mentions that "and", "or" or a slash closes. A comma alone may end a clause."""
    start = closed = 0
    for n in range(1, len(mentions) + 1):
        gap = text[mentions[n - 1].end : mentions[n].start] if n < len(mentions) else ""
        closing = _CLOSING.fullmatch(gap)
        if closing and not (closing[1] and n == start + 1):  # ", and" needs three items
            closed = n
        elif gap != ", " or closed > start:
            if closed > start:
                yield mentions[start : closed + 1]
            start = closed = n


def with_tail(text: str, mention: Span, limit: int) -> Span:
    """The mention with the rest of its list, where the tagger marked only the first member."""
    tail = text[mention.end - 1].isdigit() and _TAIL.match(text, mention.end)
    return Span(mention.start, tail.end()) if tail and tail.end() <= limit else mention


def continued(previous: str, gap: str, name: str) -> str | None:
    """Members that were tagged on their own, with the stem of the name before them."""
    bare = re.fullmatch(rf"{_MEMBER}(?:{_JOINT}-?{_MEMBER})*", plain(name))
    listed = (
        bare
        and re.fullmatch(rf"{_JOINT}-?", plain(gap))
        and _LIST.fullmatch(f"{plain(previous)[:100]}/1")
    )
    return f"{listed['stem']}-{name}" if listed else None


def members_of(name: str) -> list[str]:
    """The full name of each member, or nothing if the name is no such list."""
    listed = _LIST.fullmatch(plain(name)) if len(name) < 100 else None
    if not listed:
        return []
    stem = re.sub(r"(?<=[a-z]{4})s\Z", "", listed["stem"])
    return [f"{stem}-{part.lstrip('-')}" for part in re.split(_JOINT, listed["members"])]
