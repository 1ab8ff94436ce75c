"""MusicXML: the bars as written, the order in which they are played, and the verse of each."""
