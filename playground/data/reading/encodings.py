"""From bytes to characters."""

import codecs
import io
from itertools import islice

import chardet

from playground.errors import InputError

# By the names that `codecs.lookup` gives them.
ENCODINGS = {
    "utf-8": "UTF-8",
    "cp1252": "Western European (Windows-1252)",
    "mac-roman": "Western European (Mac)",
    "cp850": "Western European (DOS)",
    "cp1250": "Central European (Windows-1250)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1253": "Greek (Windows-1253)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Russian (KOI8-R)",
    "koi8-u": "Ukrainian (KOI8-U)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "gb18030": "Simplified Chinese (GB18030)",
    "big5hkscs": "Traditional Chinese (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "euc_jis_2004": "Japanese (EUC)",
    "cp949": "Korean (Windows-949)",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
}
_BETWEEN_WORDS = bytes.maketrans(b'0123456789,;"', b" " * 13)
_SAMPLE_LINES, _SAMPLE_BYTES = 1_000, 200_000


def detect_encoding(data: bytes) -> str | None:
    """None means that the data is not text."""
    return chardet.detect(
        _non_ascii_words(data),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        include_encodings=[*ENCODINGS, "utf-8-sig"],
        compat_names=False,
    )["encoding"]


def codec_name(encoding: str) -> str:
    try:
        b"\xff".decode(encoding, errors="replace")  # fails for codecs that are not for text
    except (LookupError, TypeError, ValueError):
        raise InputError(
            f'The encoding must be a name such as "utf-8" or "cp1252", not {encoding!r}.'
        ) from None
    return codecs.lookup(encoding).name.removesuffix("-sig")


def _non_ascii_words(data: bytes) -> bytes:
    """Each word that is not ASCII, once. Digits and repeated labels would outweigh these in chardet."""
    if b"\0" in data:  # characters of two or four bytes cannot be split into words byte by byte
        return data[:_SAMPLE_BYTES]
    lines = islice((line for line in io.BytesIO(data) if not line.isascii()), _SAMPLE_LINES)
    words = dict.fromkeys(b"".join(lines).translate(_BETWEEN_WORDS).split())
    return b"\n".join(word for word in words if not word.isascii())
