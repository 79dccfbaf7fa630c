"""The smallest workbooks that hold one sheet, “Data”, in the formats that openpyxl does not write."""

import io
import zipfile
from struct import pack
from xml.sax.saxutils import escape


def _zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    return _zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{body}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def xlsb(rows):
    def record(kind, content=b""):
        head = [kind] if kind < 128 else [kind & 127 | 128, kind >> 7]
        return bytes([*head, len(content)]) + content

    def text(value):
        return pack("<I", len(value)) + value.encode("utf-16-le")

    sheet = record(129) + record(148, pack("<4I", 0, len(rows) - 1, 0, len(rows[0]) - 1)) + record(145)
    for i, row in enumerate(rows):
        sheet += record(0, pack("<I13x", i))
        for j, value in enumerate(row):
            place = pack("<I4x", j)
            sheet += (
                record(6, place + text(value))
                if isinstance(value, str)
                else record(5, place + pack("<d", value))
            )
    book = (
        record(131) + record(156, pack("<II", 0, 1) + text("rId1") + text("Data")) + record(144) + record(132)
    )
    return _zipped(
        {
            "_rels/.rels": '<Relationships><Relationship Id="rId1" Target="xl/workbook.bin" Type="http://'
            'schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"/></Relationships>',
            "xl/workbook.bin": book,
            "xl/_rels/workbook.bin.rels": '<Relationships><Relationship Id="rId1" Type="http://schemas.'
            'openxmlformats.org/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet1.bin"/>'
            "</Relationships>",
            "xl/worksheets/sheet1.bin": sheet + record(146) + record(130),
        }
    )


def xls(rows):
    def record(kind, content=b""):
        return pack("<HH", kind, len(content)) + content

    def part(kind, records):
        return record(0x809, pack("<HH12x", 0x600, kind)) + records + record(0xA)

    def listing(offset):
        return part(0x5, record(0x85, pack("<I2xBB", offset, 4, 0) + b"Data"))

    cells = b"".join(
        record(0x204, pack("<4HB", i, j, 0, len(value), 1) + value.encode("utf-16-le"))
        if isinstance(value, str)
        else record(0x203, pack("<3Hd", i, j, 0, value))
        for i, row in enumerate(rows)
        for j, value in enumerate(row)
    )
    return _compound_file(listing(len(listing(0))) + part(0x10, cells))


def _compound_file(stream):
    """Sector 0 is the table of sectors, 1 the directory, and 2 to 9 the stream."""

    def entry(name, kind, child, start, size):
        spelt = (name + "\0").encode("utf-16-le")
        return pack("<64sHBB3i36xiQ", spelt, len(spelt), kind, 1, -1, -1, child, start, size)

    free, end = -1, -2
    header = bytes.fromhex("d0cf11e0a1b11ae1") + pack("<16x5H10x", 0x3E, 3, 0xFFFE, 9, 6)
    header += pack("<117i", 1, 1, 0, 4096, end, 0, end, 0, 0, *[free] * 108)
    sectors = pack("<128i", -3, end, *range(3, 10), end, *[free] * 118)
    directory = entry("Root Entry", 5, 1, end, 0) + entry("Workbook", 2, free, 2, 4096)
    return header + sectors + directory.ljust(512, b"\0") + stream.ljust(4096, b"\0")
