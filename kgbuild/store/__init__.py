"""The ledger of readings, and the graph that is derived from it."""
