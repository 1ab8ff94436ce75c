"""Singing a melody into the song, and fitting a take to notes that are already there."""
