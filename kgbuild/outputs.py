"""Files that appear whole or not at all."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from kgbuild.errors import KgError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write, whose file becomes `path` if the block ends well."""
    if path.is_dir():
        raise KgError(f"{path} is a folder; name a file to write")
    if path.is_file() and path.suffix in (".sqlite", ".kuzu"):
        raise KgError(f"{path} is a database, so it is not overwritten")
    if path.is_relative_to("/dev") or (path.exists() and not path.is_file()):
        yield path  # a device or pipe must not be replaced
        return
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        folder = TemporaryDirectory(dir=target.parent, prefix=".kg-")
    except OSError as error:
        raise KgError(
            f"cannot write {path}: {target.parent} is no folder open to writing"
        ) from error
    with folder as scratch:
        partial = Path(scratch, target.name)
        yield partial
        partial.replace(target)
