"""The editor. Only this package imports Qt."""
