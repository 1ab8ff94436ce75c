"""Sound files, and playback and recording devices."""
