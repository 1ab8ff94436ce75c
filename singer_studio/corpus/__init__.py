"""Recordings and their labels to training data; alignment."""
