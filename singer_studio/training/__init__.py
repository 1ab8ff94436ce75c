"""Batches, the WGAN loop, fine-tuning and evaluation."""
