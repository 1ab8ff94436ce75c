"""Audio to features, and back."""
