"""What the dialogs work on."""

from dataclasses import dataclass

from singer_studio.engine import Player, Renderer
from singer_studio.ui.document import Document
from singer_studio.ui.jobs import Jobs


@dataclass(frozen=True)
class Studio:
    """`jobs` outlives each dialog, so that Cancel never waits for a long take."""

    document: Document
    renderer: Renderer
    player: Player
    jobs: Jobs
