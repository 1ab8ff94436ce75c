"""What a legal song stays within."""

MIN_BPM = 10.0
MAX_BPM = 1000.0
MAX_SONG_S = 4 * 3600.0
MAX_NOTES = 200_000
MAX_TRACKS = 128
MIN_PITCH_MIDI = 0
MAX_PITCH_MIDI = 127
MAX_BEATS_PER_BAR = 128
BEAT_UNITS = (1, 2, 4, 8, 16, 32, 64, 128)
MAX_FILE_BYTES = 128 * 2**20
"""The size of a song file, and of what it unpacks to."""
MAX_BARS = 50_000
"""The bars of a score, with its repeats unfolded."""
