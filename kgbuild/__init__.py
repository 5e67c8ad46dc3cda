"""Biomedical papers to a pathway knowledge graph."""
