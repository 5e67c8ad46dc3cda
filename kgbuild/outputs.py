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
    if path.exists() and not path.is_file():  # such as /dev/stdout, which must not be replaced
        yield path
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent, prefix=".kg-") as scratch:
        partial = Path(scratch, path.name)
        yield partial
        partial.replace(path)
