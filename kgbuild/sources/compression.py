"""Files that may be compressed."""

import lzma
import tarfile
import zipfile
import zlib
from pathlib import Path
from typing import BinaryIO

from xopen import xopen

COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz")
# What damaged data raises, besides OSError.
DAMAGE = (EOFError, lzma.LZMAError, zlib.error, tarfile.TarError, zipfile.BadZipFile)


def open_bytes(path: Path) -> BinaryIO:
    return xopen(path, "rb", threads=0)


def uncompressed_name(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in COMPRESSED_SUFFIXES else path
