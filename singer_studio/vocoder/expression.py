"""Changes of loudness and timbre, made on features between the generator and synthesis."""

from dataclasses import replace

import numpy as np

from singer_studio.features.frames import APERIODICITY_HZ, ENVELOPE_HZ, Floats, Frames
from singer_studio.features.spectrum import level_db, shift_formants

# A pressed voice has a weak fundamental and strong harmonics around 3 kHz.
_TENSION_DB = np.interp(ENVELOPE_HZ, [200, 800, 3000, 9000], [-5, 0, 7, 3]).astype(np.float32)
_BREATH_DB = np.interp(ENVELOPE_HZ, [300, 1200, 5000], [2, -2, 3]).astype(np.float32)
_BREATHLESS_DB = np.full(len(APERIODICITY_HZ), -15.0, np.float32)
_WHISPER_SHARE = 0.2  # of the power of the lowest harmonics, at full breathiness


def shape(
    frames: Frames,
    *,
    gain_db: Floats | None = None,
    breathiness: Floats | None = None,
    tension: Floats | None = None,
    formant_semitones: Floats | None = None,
) -> Frames:
    """Apply curves of shape (T,). Only `gain_db` changes the level."""
    envelope_db, aperiodicity_db, voicing = (
        frames.envelope_db,
        frames.aperiodicity_db,
        frames.voicing,
    )
    voiced = voicing[:, None]
    if formant_semitones is not None and formant_semitones.any():
        envelope_db = shift_formants(envelope_db, formant_semitones)
    if tension is not None and tension.any():
        envelope_db = envelope_db + voiced * tension[:, None] * _TENSION_DB
    if breathiness is not None and breathiness.any():
        more, less = (side.clip(min=0) for side in (breathiness, -breathiness))
        aperiodicity_db = aperiodicity_db * (1 - np.float32(0.85) * more[:, None])
        aperiodicity_db = aperiodicity_db + less[:, None] * _BREATHLESS_DB
        envelope_db = envelope_db + voiced * more[:, None] * _BREATH_DB
        voicing = voicing * (1 - _WHISPER_SHARE * more**2)
    if envelope_db is not frames.envelope_db:
        change_db = level_db(envelope_db, frames.f0_hz, voicing) - _level_db(frames)
        envelope_db = envelope_db - change_db[:, None]
    if gain_db is not None:
        envelope_db = envelope_db + gain_db.astype(np.float32)[:, None]
    return Frames(frames.f0_hz, voicing, envelope_db, aperiodicity_db)


def blend(first: Frames, second: Frames, share: Floats) -> Frames:
    """Two voices' frames of the same line; `share`, (T,), is the second's."""
    column = share[:, None]
    mixed = Frames(
        first.f0_hz,
        first.voicing + share * (second.voicing - first.voicing),
        first.envelope_db + column * (second.envelope_db - first.envelope_db),
        first.aperiodicity_db + column * (second.aperiodicity_db - first.aperiodicity_db),
    )
    # Averaging in dB flattens the peaks that the two do not share, which would be a dip in level.
    wanted_db = (1 - share) * _level_db(first) + share * _level_db(second)
    return replace(mixed, envelope_db=mixed.envelope_db + (wanted_db - _level_db(mixed))[:, None])


def _level_db(frames: Frames) -> Floats:
    return level_db(frames.envelope_db, frames.f0_hz, frames.voicing)
