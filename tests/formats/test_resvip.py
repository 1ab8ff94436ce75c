import io
import json
import sys
import zipfile
from importlib.util import find_spec

import pytest

from singer_studio.errors import InputError
from singer_studio.score import Meter, Tempo
from tests.formats.samples import lyrics, spans

needs_libresvip = pytest.mark.skipif(not find_spec("libresvip"), reason="needs the editors extra")
BLICKS = 705_600_000  # to a beat


def test_the_message_says_how_to_install_libresvip(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "libresvip.plugins.svp.synthv_studio_converter", None)
    with pytest.raises(InputError, match=r"a\.svp: .*pip install libresvip"):
        read("a.svp", "{}")


@needs_libresvip
def test_a_synthesizer_v_project_keeps_its_changes_where_they_are(read):
    notes = [
        {"onset": beat * BLICKS, "duration": BLICKS, "pitch": 60, "lyrics": text}
        for beat, text in enumerate(["we’re", "-", "br"], 1)
    ]
    meter = [{"index": bar, "numerator": n, "denominator": 4} for bar, n in ((0, 3), (1, 2))]
    tempo = [{"position": 0, "bpm": 100}, {"position": 2 * BLICKS, "bpm": 80}]
    track = {
        "name": "Lead",
        "mainGroup": {"uuid": "a", "notes": notes},
        "mainRef": {"groupID": "a"},
    }
    notes[1]["attributes"] = {"dF0Vbr": 0}  # no vibrato on top
    swell = [round(beat * BLICKS) for beat in (2.25, 2.5, 2.75)]
    cents = {"mode": "linear", "points": [swell[0], 0, swell[1], 200, swell[2], 0]}
    track["mainGroup"]["parameters"] = {"pitchDelta": cents}
    project = {"version": 113, "time": {"meter": meter, "tempo": tempo}, "tracks": [track]}
    imported = read("a.svp", json.dumps(project) + "\0")
    assert lyrics(imported) == "we're|-|br"
    assert spans(imported)[0] == (480, 480, 60)
    assert imported.song.tempo_map.tempos == (Tempo(0, 100.0), Tempo(960, 80.0))
    (stroke,) = imported.song.tracks[0].notes[1].drawn_pitch
    assert max(stroke, key=lambda point: point[1]) == pytest.approx((240, 2.0), abs=0.02)
    assert imported.song.meters == (Meter(0, 3, 4), Meter(1440, 2, 4))


@needs_libresvip
def test_a_vocaloid_project_with_backslashes_in_its_archive(read):
    notes = [{"pos": 0, "duration": 480, "number": 64, "lyric": "sun", "phoneme": "s V n"}]
    master = {
        "tempo": {"events": [{"pos": 0, "value": 9000}]},
        "timeSig": {"events": [{"bar": 0, "numer": 4, "denom": 4}]},
    }
    track = {"type": 0, "name": "Lead", "parts": [{"pos": 960, "duration": 480, "notes": notes}]}
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        sequence = {"masterTrack": master, "voices": [], "tracks": [track]}
        archive.writestr("Project\\sequence.json", json.dumps(sequence))
    imported = read("a.vpr", data.getvalue())
    assert (lyrics(imported), spans(imported)) == ("sun", [(960, 480, 64)])
    assert imported.song.tempo_map.tempos == (Tempo(0, 90.0),)


@needs_libresvip
@pytest.mark.parametrize("name", ["a.svp", "a.vsqx", "a.vpr"])
def test_a_damaged_project_is_refused(read, name):
    with pytest.raises(InputError, match="damaged"):
        read(name, '{"version": 1')
