"""The central editing area: the piano roll, its ruler, the phoneme timeline and the lanes."""

from singer_studio.ui.roll.editor import Editor

__all__ = ["Editor"]
