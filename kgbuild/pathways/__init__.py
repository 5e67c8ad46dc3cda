"""Reference pathways, and what the literature says about their edges."""
