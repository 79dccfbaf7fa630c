"""A visitor's own tables, and the records that their tab stores them as.

An upload is stored as its file, and a cleaned table as the address that makes it, so the rows of neither
travel back to the tab. Any other table is stored as its rows.
"""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from playground.data import pd
from playground.data import reading as reader
from playground.data.cleaning.pipeline import clean
from playground.data.source import CachedTable, Table
from playground.experiments import catalog
from playground.experiments.cleaning_settings import BYTES_PER_CELL, choices_of
from playground.experiments.experiment import Experiment
from playground.experiments.topic import Setup
from playground.server.blobs import Blob
from playground.server.table_cache import cached
from playground.ui.sharing import links
from playground.ui.sharing.tables import expect, parse_json, table_from_json, table_to_json
from playground.ui.state.items import Items, LostItemError, new_id

READING_FACTOR = 15  # the memory that reading takes at worst, over the file's size
MAX_UNCACHED_BYTES = 300_000  # of a record; the rows of a larger one count towards the server's limit
CLEANING_PAGE = "preprocessing"


@dataclass(frozen=True, eq=False)
class Upload:
    """A file, and the visitor's corrections to how it is read."""

    name: str
    file_id: str
    blob: Blob
    corrections: dict[str, Any] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.blob.digest + json.dumps(self.corrections, sort_keys=True)

    def read(self) -> reader.Reading:
        def read_file() -> reader.Reading:
            return reader.read(self.blob.read(), name=self.name, **self.corrections)

        return cached(self.key, read_file, READING_FACTOR * self.blob.size)

    def table(self) -> UploadedTable:
        self.read()
        return UploadedTable(
            self.name, rows=lambda: self.read().table, private=True, key=self.key, cache=cached, upload=self
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class UploadedTable(CachedTable):
    upload: Upload


@dataclass(frozen=True, eq=False, kw_only=True)
class CleanedTable(CachedTable):
    address: links.Query  # of the preprocessing page


class OwnData:
    """Gives ids to tables and texts, and finds them again. It is the `Storage` of this tab's addresses."""

    def __init__(self) -> None:
        self.items = Items()
        self._ids: WeakKeyDictionary[Table, str] = WeakKeyDictionary()
        self._tables: WeakValueDictionary[str, Table] = WeakValueDictionary()

    def put_text(self, text: str) -> str:
        return self.items.put(text.encode())

    def get_text(self, item_id: str) -> str:
        return self.items.get(item_id).read().decode(errors="replace")

    def put_table(self, table: Table) -> str:
        if table not in self._ids:
            record = json.dumps(_record(table), separators=(",", ":"), ensure_ascii=False).encode()
            self._ids[table] = self.items.put(record)
            if len(record) <= MAX_UNCACHED_BYTES:
                self._tables[self._ids[table]] = table
        return self._ids[table]

    def get_table(self, item_id: str) -> Table:
        if (table := self._tables.get(item_id)) is None:
            table = self._tables[item_id] = self._load(self.items.get(item_id))
            self._ids[table] = item_id
        return table

    def cleaned(self, setup: Setup) -> CleanedTable:
        """The result of the preprocessing page's `setup`."""
        topic, choices, key = catalog.load(CLEANING_PAGE), choices_of(setup), new_id()
        source = setup.source or topic.source

        def make() -> pd.DataFrame:
            return clean(source.frame, source.label, choices, None, int(source.by_hand.sum())).result

        return CleanedTable(
            f"Cleaned: {source.name.removeprefix('Cleaned: ')}",
            rows=partial(cached, key, make, BYTES_PER_CELL * source.frame.size),
            private=source.private or bool(choices.second and choices.second.private),
            key=key,
            cache=cached,
            address=links.address_query(topic, Experiment(setup), self),
        )

    def _load(self, blob: Blob) -> Table:
        if blob.size > MAX_UNCACHED_BYTES:
            return _cached_rows(blob)
        match parse_json(blob.read()):
            case {"name": str(name), "file": str(file_id), "corrections": dict(corrections)}:
                return Upload(name, file_id, self.items.get(file_id), corrections).table()
            case {"cleaned": dict(address)}:
                opened = links.open_query(catalog.load(CLEANING_PAGE), address, self)
                if opened.absent:
                    raise LostItemError
                return self.cleaned(opened.experiment.setup)
            case record:
                return _from_rows(record)


def _record(table: Table) -> dict[str, Any]:
    if isinstance(table, UploadedTable):
        return {"name": table.name, "file": table.upload.file_id, "corrections": table.upload.corrections}
    if isinstance(table, CleanedTable):
        return {"cleaned": table.address}
    return table_to_json(table) | {"edited": table.edited}


def _from_rows(record: Any) -> Table:
    return replace(table_from_json(record), edited=bool(expect(record, dict, "table").get("edited")))


def _cached_rows(blob: Blob) -> CachedTable:
    key = f"rows:{blob.digest}"
    load = partial(cached, key, lambda: _from_rows(parse_json(blob.read())), READING_FACTOR * blob.size)
    description = {name: getattr(load(), name) for name in ("name", "private", "canvas", "edited", "added")}
    return CachedTable(**description, rows=lambda: load().frame, key=key, cache=cached)
