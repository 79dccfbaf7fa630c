"""The data that follows a visitor from page to page, and the list of the tables that they have made."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from playground.data.source import Source
from playground.ui.sharing import links
from playground.ui.state.items import LostItemError
from playground.ui.state.tables import CleanedTable, OwnData

MAX_LISTED = 40


class SourceEntry(NamedTuple):
    """Names a source, so that it can be offered without being fetched from the tab."""

    name: str
    query: links.Query
    rows: int = 0  # of a table that they made
    cleaned: bool = False

    @property
    def table_id(self) -> str:
        return self.query.get(links.TABLE_ID, "")


@dataclass
class Library:
    data: OwnData = field(default_factory=OwnData)
    own: SourceEntry | None = None  # the data that they last drew, uploaded or chose
    revision: int = 0  # of `own`, so that a page can tell whether it is new
    made: list[SourceEntry] = field(default_factory=list)  # drawings and uploads, the newest first

    def listing(self, source: Source) -> SourceEntry:
        query = links.source_query(source, self.data)
        rows = len(source.frame) if links.TABLE_ID in query else 0
        return SourceEntry(source.name, query, rows, isinstance(source.origin, CleanedTable))

    def load(self, listing: SourceEntry) -> Source:
        """What the tab has lost is no longer offered."""
        try:
            return links.open_source(listing.query, self.data)
        except LostItemError:
            self.own = None if self.own == listing else self.own
            self.made = [made for made in self.made if made.table_id != listing.table_id]
            raise

    def adopt(self, source: Source, previous: Source | None = None) -> None:
        """Make `source` their own data, on every page."""
        self.own, self.revision = self.listing(source), self.revision + 1
        self.keep(source, previous)

    def keep(self, source: Source, previous: Source | None = None, *, first: bool = True) -> None:
        """List `source` among their tables, in place of `previous` if it is a later state of that."""
        if (listing := self.listing(source)).table_id:
            outdated = {listing.table_id, previous and self.listing(previous).table_id}
            others = [made for made in self.made if made.table_id not in outdated]
            self.made = ([listing, *others] if first else [*others, listing])[:MAX_LISTED]

    def to_json(self) -> dict[str, Any]:
        return {"own": self.own, "revision": self.revision, "made": self.made}

    @classmethod
    def from_json(cls, stored: dict[str, Any], data: OwnData) -> Self:
        own, made = (
            stored["own"] and SourceEntry(*stored["own"]),
            [SourceEntry(*made) for made in stored["made"]],
        )
        return cls(data, own, int(stored["revision"]), made)
