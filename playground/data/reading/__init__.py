"""Reading a table from a file as it really is. docs/files.md lists the rules.

bytes -> rows of text (`delimited`, `workbook`, `arff`, `libsvm`) -> the table among them (`layout`)
-> typed columns (`values`).
"""

import lazy_loader

# Lazy, so that a page can state the limits without loading the reader.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
