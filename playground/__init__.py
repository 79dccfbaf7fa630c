"""Machine-learning algorithms that record every step. The public names are listed in `__init__.pyi`."""

import lazy_loader

# Lazy, so that a page or a script pays only for the algorithms that it uses.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
