"""What the user is told when background work fails."""

import logging

from singer_studio.errors import SingerStudioError


def explained(error: Exception) -> str:
    """A worker has nobody to raise to, so even a bug becomes a message, and is logged in full."""
    if isinstance(error, SingerStudioError):
        return str(error)
    logging.getLogger(__name__).error("Background work failed", exc_info=error)
    return f"Singer Studio has a bug: {type(error).__name__}: {error}"
