"""Grounded events to the statements and interactions that the graph holds."""
