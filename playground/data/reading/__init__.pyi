from .delimited import SEPARATORS as SEPARATORS
from .encodings import ENCODINGS as ENCODINGS
from .limits import MAX_BYTES as MAX_BYTES
from .limits import MAX_COLUMNS as MAX_COLUMNS
from .limits import MAX_ROWS as MAX_ROWS
from .reader import Reading as Reading
from .reader import read as read
from .reader import read_table as read_table
