"""Protein names to UniProt accessions and FamPlex families."""
