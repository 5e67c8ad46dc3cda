"""Text to protein mentions and nested events. Knows nothing of UniProt, graphs or the CLI."""
