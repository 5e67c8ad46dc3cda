"""How long jobs tell their caller what they are doing."""


class Progress:
    """Ignores everything. The command line draws bars instead."""

    def update(self, stage: str, done: int, total: int | None) -> None:
        """`total` is None while it is not known."""

    def note(self, message: str) -> None:
        """Something that the user should hear, though the job goes on."""
