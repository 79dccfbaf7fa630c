"""What becomes of the files that a visitor chooses: tables, saved experiments and pictures."""

from dataclasses import replace

import streamlit as st

from playground.data.cleaning.merging import merge, shared_columns
from playground.data.cleaning.pipeline import STAGES
from playground.data.columns import numeric_columns
from playground.data.images import decoding_bytes
from playground.data.source import Source, Table, uploaded
from playground.errors import InputError
from playground.experiments import catalog
from playground.experiments.cleaning_settings import choices_of, cleaning_setup
from playground.server.blobs import Blob
from playground.server.memory_queue import reserved_memory
from playground.settings import Files
from playground.ui.sharing import files, links
from playground.ui.state.page_state import PageState
from playground.ui.state.session import Arrival, Session
from playground.ui.state.tables import READING_FACTOR, Upload

# The targets of the file pickers. Any other is the name of a setting.
DATA, SECOND_TABLE, EXPERIMENT = "data", "second", "experiment"
PICKER_MENU, SHARE_MENU = "data_picker", "Share"


def take_files(session: Session, page: PageState, target: str, chosen: list[dict[str, str]]) -> None:
    items = session.library.data.items
    items.require([file["id"] for file in chosen])
    uploads = [Upload(file["name"][:100], file["id"], items.get(file["id"])) for file in chosen]
    if menu := {DATA: PICKER_MENU, EXPERIMENT: SHARE_MENU}.get(target):
        st.session_state[menu] = False
    if target == DATA:
        take_table(session, page, uploads[0])
    elif target == SECOND_TABLE:
        use_second_table(page, uploads[0].table())
    else:
        for upload in uploads:  # only what is made of them is kept
            items.discard(upload.file_id)
        if target == EXPERIMENT:
            _open_experiment(session, uploads[0].blob)
        else:
            _take_for_setting(page, target, uploads)


def take_table(session: Session, page: PageState, upload: Upload, *, corrected: bool = False) -> None:
    """Use the file's table. If there is none, the present data stays and the file is kept for correcting.

    A `corrected` reading of the present file takes its place, and keeps the choice of columns if it can.
    """
    session.failed_upload = upload
    table = upload.table()
    try:
        source = replace(uploaded(table.name, table.frame), origin=table)
    except InputError as error:
        raise InputError(f"{upload.name}: {error}") from None
    session.failed_upload = None
    page.choose(_with_columns_of(page.source, source) if corrected else source, replacing=corrected)


def _with_columns_of(earlier: Source, source: Source) -> Source:
    columns, numeric = set(source.columns), set(numeric_columns(source.frame))
    fitting = {earlier.x, earlier.y, *(earlier.more or ())} <= numeric and earlier.label in {*columns, None}
    return replace(earlier, origin=source.origin) if fitting else source


def use_second_table(page: PageState, second: Table | None) -> None:
    key, setup = "", page.experiment.setup
    if second:
        key = next(iter(shared_columns(page.source.frame, second.frame)), "")
        merge(page.source.frame, second.frame, key)  # refused before it replaces anything
    choices = choices_of(setup)
    if choices.second and choices.second.private:  # choices about its columns would show its values in links
        choices = choices.restricted_to(page.source.columns)
    setup = cleaning_setup(setup.source, replace(choices, second=second, key=key))
    page.experiment = replace(page.experiment, setup=setup)
    page.open_at(STAGES.index("merge"))


def _open_experiment(session: Session, blob: Blob) -> None:
    with reserved_memory(READING_FACTOR * blob.size):
        slug, experiment = files.load(blob.read())
        address = links.address_query(catalog.load(slug), experiment, session.library.data)
    session.destination = Arrival(slug, address or links.DEFAULTS, "link")


def _take_for_setting(page: PageState, name: str, uploads: list[Upload]) -> None:
    setting = next((control.setting for control in page.plan().controls() if control.name == name), None)
    if not isinstance(setting, Files):
        raise InputError("The files were ignored, because the method was changed before they arrived.")
    setting.checked(setting.label, [(upload.name, "") for upload in uploads])  # count before reading

    def read(upload: Upload) -> tuple[str, str]:
        with reserved_memory(upload.blob.size + decoding_bytes(upload.blob.read())):
            return upload.name, setting.read(upload.name, upload.blob.read())

    page.change_settings(**{name: tuple(map(read, uploads))})
