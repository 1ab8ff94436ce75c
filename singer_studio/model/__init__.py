"""The ConvLSTM generator, its critic, and their conditions."""
