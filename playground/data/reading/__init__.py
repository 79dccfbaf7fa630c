"""Reading a table from a file as it really is. docs/files.md lists the rules.

bytes -> rows of text (`delimited`, `workbook`, `arff`, `libsvm`) -> the table among them (`layout`)
-> typed columns (`values`).
"""

from playground.data.reading.delimited import SEPARATORS
from playground.data.reading.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from playground.data.reading.reader import Reading, read, read_table

__all__ = ["MAX_BYTES", "MAX_COLUMNS", "MAX_ROWS", "SEPARATORS", "Reading", "read", "read_table"]
