"""One question a file, installed as kgbuild.cypher."""
