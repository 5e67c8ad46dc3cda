#!/usr/bin/env python3
"""Score the protein tagger by exact spans, on BioRED devel."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from extractor.engine import SHIPPED_MODEL, Extractor
from extractor.scoring import Counts
from extractor.training.corpora import Corpora


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--model", type=Path, default=SHIPPED_MODEL)
    given = parser.parse_args()
    extractor = Extractor(given.model)
    with TemporaryDirectory() as scratch:
        documents = Corpora(given.corpora, Path(scratch)).read("biored", "devel")
    total = Counts()
    for document in documents:
        gold, found = set(document.annotation.mentions), set(extractor.find_mentions(document.text))
        total += Counts(len(gold), len(gold & found), len(found), len(gold & found))
    print(f"BioRED devel: P {total.precision:.1f}, R {total.recall:.1f}, F1 {total.f1:.1f}")


if __name__ == "__main__":
    main()
