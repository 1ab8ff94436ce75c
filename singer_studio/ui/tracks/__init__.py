"""The side panels: tracks, the backing track and singers."""
