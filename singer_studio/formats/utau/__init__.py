"""The projects of UTAU and OpenUtau."""
