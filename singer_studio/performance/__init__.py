"""A phrase's notes to phoneme times and an f0 contour."""

from singer_studio.performance.performing import Performance, perform
from singer_studio.performance.phrase import Phrase
from singer_studio.performance.phrasing import phrases
from singer_studio.performance.timing import SungPhoneme

__all__ = ["Performance", "Phrase", "SungPhoneme", "perform", "phrases"]
