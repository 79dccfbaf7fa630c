"""Pieces of the sentences that say how a file was read."""

from collections.abc import Sequence

from playground.arrays import Ints

_LISTED = 5


def quoted(text: str) -> str:
    text = " ".join(text.split())
    return f"“{text[:39]}…”" if len(text) > 40 else f"“{text}”"


def listed(items: Sequence[str]) -> str:
    """ "a, b and c", cut short when long."""
    if len(items) > _LISTED:
        items = [*items[: _LISTED - 1], f"{len(items) - _LISTED + 1:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def on_lines(lines: Ints) -> str:
    return ("line " if len(lines) == 1 else "lines ") + listed([str(line) for line in lines])
