"""The `kg` command. Heavy modules are imported inside commands, to keep start-up quick."""
