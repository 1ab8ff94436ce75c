"""A recording to notes, phoneme timing and drawn pitch."""

from singer_studio.transcription.fitting import fit_take
from singer_studio.transcription.transcribing import Transcription, transcribe

__all__ = ["Transcription", "fit_take", "transcribe"]
