"""The one definition of frames, bins and phonemes."""
