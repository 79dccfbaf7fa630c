"""From a path, bytes or a file to text."""

import os
import re
import unicodedata
from pathlib import Path
from typing import BinaryIO

import numpy as np

from playground.data.reading.encodings import ENCODINGS, codec_name, detect_encoding
from playground.data.reading.limits import MAX_BYTES, MAX_LINES, MAX_ROWS, MEGABYTE
from playground.errors import InputError

FileInput = str | os.PathLike[str] | bytes | BinaryIO

_SUPPORTED = "Save the table as CSV, TSV, XLSX or ARFF."
_OTHER_FORMATS = {
    "a PDF": rb"%PDF-",
    "an image": rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    "a compressed archive": rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!",
    "a Parquet or Arrow file": rb"PAR1\x15|ARROW1",
    "a database": rb"SQLite format",
    "a NumPy, MATLAB or SPSS file": rb"\x93NUMPY|MATLAB \d|\$FL2",
    "rich text": rb"\{\\rtf",
    "JSON": rb'(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[\[{])',
    "a web page or XML": rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype|\?xml|html|table)",
}


def load(source: FileInput) -> bytes:
    try:
        if isinstance(source, str | os.PathLike):
            with Path(source).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
        elif isinstance(source, bytes | bytearray):
            data = bytes(source)
        else:
            if source.seekable():
                source.seek(0)  # an upload is read again whenever an option changes
            data = source.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"The file could not be opened: {cause}. Check its name and folder.") from None
    if not isinstance(data, bytes):
        raise InputError('The file was opened as text. Open it with mode "rb", or give its path.')
    if len(data) > MAX_BYTES:
        raise InputError(
            f"The file is larger than the limit of {MAX_BYTES // MEGABYTE} MB. Save a part of it."
        )
    return data


def decode(data: bytes, given: str | None, notes: list[str]) -> tuple[str, str | None]:
    """The text, with every kind of line end as \\n, and its encoding unless it is plain ASCII."""
    for kind, signature in _OTHER_FORMATS.items():
        if re.match(signature, data[:1000]):
            raise InputError(f"This is {kind}, which cannot be read here. {_SUPPORTED}")
    encoding = detect_encoding(data) if given is None else given
    if encoding is None:
        raise InputError(f"This is not text or a workbook. {_SUPPORTED}")
    encoding = codec_name(encoding)
    text = data.decode(encoding, errors="replace")
    plain = text.isascii() and given is None
    if "\ufffd" in text:
        notes.append(f"Some characters are not valid {encoding} and show as \ufffd. Choose another encoding.")
    elif not plain and given is None and not encoding.startswith("utf"):
        label = ENCODINGS.get(encoding, encoding)
        notes.append(f"The text was read as {label}. If letters look wrong, choose another encoding.")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\0", "").rstrip("\x1a\n")
    if not text or text.isspace():
        raise InputError("The file is empty. Choose one with a table in it.")
    if np.count_nonzero(np.frombuffer(text.encode(), np.uint8) == ord("\n")) > MAX_LINES:
        raise InputError(f"The file has more than the limit of {MAX_ROWS:,} rows. Save a part of it.")
    return text, None if plain else encoding
