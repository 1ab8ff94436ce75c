"""The test recordings of each public corpus, which nothing is trained or tuned on.

CORPORA is a folder that holds the sets under the names in the model card.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

from singer_studio.audio.files import read_mono
from singer_studio.cores import usable_cores
from singer_studio.corpus.layouts import Recording, find_recordings, matches
from singer_studio.corpus.prepare import analyse_recording
from singer_studio.corpus.store import Utterance
from singer_studio.errors import InputError
from singer_studio.samples import Floats

_SHARED_PROMPTS = ["arctic_a05[78]*", "arctic_a059[0-3]*"]
TEST_PATTERNS = {
    "ngyy": ["Hello_*", "Lucky_*", "Wake_Me_Up_*"],
    "arctic-bdl": _SHARED_PROMPTS,
    "arctic-slt": _SHARED_PROMPTS,
    "kathleen": [*_SHARED_PROMPTS, "arctic_b05[23]*"],
    "vctk-p239": ["p239_48[4-9]", "p239_49*", "p239_50*"],
    "pjs": ["pjs09[6-9]*", "pjs100*"],
}
SINGERS = {
    "nangong-lan": ("ngyy", "NGYY_ENG_Lan"),
    "nangong-xue": ("ngyy", "NGYY_ENG_Xue"),
    "nangong-shuang": ("ngyy", "NGYY_ENG_Shuang"),
    "bdl": ("arctic-bdl", "arctic-bdl"),
    "slt": ("arctic-slt", "arctic-slt"),
    "kathleen": ("kathleen", "kathleen"),
    "pjs": ("pjs", "pjs"),
}
"""Each shipped voice's set, and its singer's name there."""


def held_recordings(corpora: Path, name: str) -> list[Recording]:
    found = find_recordings(corpora / name)
    return [r for r in found if matches(r.singer, r.name, TEST_PATTERNS[name])]


def held_clips(corpora: Path, name: str) -> list[Floats]:
    return [read_mono(recording.audio) for recording in held_recordings(corpora, name)]


def analysed(recordings: list[Recording]) -> list[Utterance]:
    """Those of the recordings that can be read and aligned."""

    def attempt(recording: Recording) -> Utterance | None:
        try:
            return analyse_recording(recording)
        except InputError:
            return None

    with ThreadPoolExecutor(usable_cores()) as pool:
        return [utterance for utterance in pool.map(attempt, recordings) if utterance]


@cache
def held_utterances(corpora: Path, voice_id: str) -> list[Utterance]:
    name, singer = SINGERS[voice_id]
    return analysed([r for r in held_recordings(corpora, name) if r.singer == singer])
