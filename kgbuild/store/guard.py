"""Checks that a user's own statement only reads the graph.

Opening a graph read-only is not enough: Kuzu still reads and writes files, and Neo4j fetches URLs.
"""

import re

from kgbuild.errors import KgError

_TOKEN = re.compile(
    r"""(?P<skipped>\s+|//[^\r\n]*)|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|`[^`]*`"""
    r"|[^\W\d]\w*|.",
    re.S,
)
_OPENINGS = {"MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN"}
_REFUSED = {"CALL", "COPY", "CREATE", "DELETE", "FOREACH", "INSERT", "LOAD", "MERGE", "REMOVE"}
_REFUSED |= {"SET", "USE"}


def check_read_only(statement: str) -> None:
    # Neo4j expands these before it parses, and Kuzu ends comments and lines by rules of its own.
    if re.search(r"\\[uU]|/\*|[\x00-\x08\x0b\x0c\x0e-\x1f]|\r(?!\n)", statement):
        raise KgError(r"a statement may not hold \u escapes, /* comments or control characters")
    tokens = [t[0].upper() for t in _TOKEN.finditer(statement) if not t["skipped"]]
    if tokens and tokens[-1] == ";":
        tokens.pop()
    if ";" in tokens:
        raise KgError("give one statement at a time")
    if "$" in tokens:
        raise KgError("the statement has a $parameter; write its value in its place")
    refused = [token for token in tokens if token in _REFUSED]
    if refused:
        raise KgError(
            f"{refused[0]} is not allowed, since `kg cypher` only reads the graph; "
            "if it is a name of yours, put it in `backticks`"
        )
    if not tokens or tokens[0] not in _OPENINGS:
        raise KgError("a read query starts with MATCH, OPTIONAL MATCH, WITH, UNWIND or RETURN")
