"""Each voice against its singer's test recordings: distortion, variance, identity, voice change."""

import argparse
from pathlib import Path

import numpy as np

from benchmarks.corpora import SINGERS, TEST_PATTERNS, held_clips, held_utterances
from benchmarks.intelligibility import add_voice_arguments, chosen_voices
from benchmarks.likeness import embed
from benchmarks.lines import centring, read_lines, sing, transposed
from singer_studio.corpus.store import Utterance
from singer_studio.samples import Floats
from singer_studio.training.evaluation import cepstra, imitate, score, warped_distances_db
from singer_studio.voices import Voice

_CHANGED = ("nangong-lan", "bdl", "slt")  # whose recordings the other voices sing
_CLIPS = 12


def identity(voice: Voice, clips: list[Floats], singers: dict[str, Floats]) -> str:
    embedding = embed(clips)
    cosines = {name: float(embedding @ other) for name, other in singers.items()}
    own = cosines.pop(SINGERS[voice.id][0])
    rival = max(cosines, key=cosines.__getitem__)
    verdict = "" if own > cosines[rival] else "  MISSED"
    return f"own {own:.3f}, nearest other {cosines[rival]:.3f} ({rival}){verdict}"


def shared_prompt_mcd_db(generated: list[Utterance], recorded: list[Utterance]) -> float:
    """After dynamic time warping, over the prompts that both lists hold."""
    by_name = {utterance.name: utterance for utterance in recorded}
    bandwidth_hz = min(utterance.bandwidth_hz for utterance in (*generated, *recorded))
    distances_db = [
        warped_distances_db(cepstra(made, bandwidth_hz), cepstra(by_name[made.name], bandwidth_hz))
        for made in generated
        if made.name in by_name
    ]
    return float(np.concatenate(distances_db).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, metavar="CORPORA")
    add_voice_arguments(parser)
    args = parser.parse_args()
    voices = [voice for voice in chosen_voices(args) if voice.id in SINGERS]
    singers = {name: embed(held_clips(args.corpora, name)) for name in TEST_PATTERNS}

    for voice in voices:
        scores = score(list(imitate(held_utterances(args.corpora, voice.id), voice)))
        print(
            f"{voice.id}: MCD {scores.mcd_db:.2f} dB, {scores.mcd_dtw_db:.2f} warped; f0 error "
            f"{scores.f0_error_cents:.0f} cents; voicing error {scores.voicing_error:.1%}; "
            f"variance ratio {scores.variance_ratio:.2f}"
        )
        lines = [sing(transposed(line, centring(voice)), voice) for line in read_lines()[:_CLIPS]]
        print(f"  singing lines: {identity(voice, lines, singers)}")
        for source in _CHANGED:
            if SINGERS[source][0] != SINGERS[voice.id][0]:
                changed = imitate(held_utterances(args.corpora, source)[:_CLIPS], voice)
                clips = [imitation.samples for imitation in changed]
                print(f"  from {source}: {identity(voice, clips, singers)}", flush=True)

    for voice in (voice for voice in voices if voice.id in ("bdl", "slt")):
        own = held_utterances(args.corpora, voice.id)
        other = held_utterances(args.corpora, "slt" if voice.id == "bdl" else "bdl")
        same, changed = ([i.generated for i in imitate(source, voice)] for source in (own, other))
        print(
            f"warped MCD against {voice.id}'s recordings of the shared prompts: "
            f"{shared_prompt_mcd_db(same, own):.2f} dB from their own labels, "
            f"{shared_prompt_mcd_db(changed, own):.2f} from the other speaker's, "
            f"{shared_prompt_mcd_db(other, own):.2f} for the other speaker's recordings"
        )


if __name__ == "__main__":
    main()
