"""pyworld, imported without its warning about `pkg_resources`, which users cannot act on."""

import warnings

with warnings.catch_warnings():
    warnings.simplefilter("ignore")
    import pyworld

__all__ = ["pyworld"]
