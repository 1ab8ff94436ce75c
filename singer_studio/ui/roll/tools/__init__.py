"""The mouse tools of the note area, in the order of their keys."""

from singer_studio.ui.roll.tools.cutting import Eraser, Knife
from singer_studio.ui.roll.tools.notes import Pencil, Select
from singer_studio.ui.roll.tools.pitch import Freehand, Line, PitchEraser, Smooth
from singer_studio.ui.roll.tools.points import ControlPoints
from singer_studio.ui.roll.tools.tool import Tool

__all__ = ["TOOLS", "Tool"]

TOOLS: tuple[type[Tool], ...] = (
    Select,
    Pencil,
    Eraser,
    Knife,
    Freehand,
    Line,
    Smooth,
    PitchEraser,
    ControlPoints,
)
