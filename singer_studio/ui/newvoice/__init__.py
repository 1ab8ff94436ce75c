"""Making a voice from the user's own takes, and looking after the voices made."""
