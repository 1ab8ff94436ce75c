"""Standard MIDI files, and karaoke files, which are the same with words in text events."""
