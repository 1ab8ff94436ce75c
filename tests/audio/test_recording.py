from contextlib import closing

import numpy as np
import pytest

from singer_studio.audio.recording import Microphone
from singer_studio.errors import DeviceError
from tests.engine.listening import during, onset_s, pitch_midi, tone, until


def test_the_microphone_meters_and_records(null_sink):
    with closing(Microphone()) as microphone:
        assert microphone.level_db < -90
        microphone.start()
        speaker = null_sink.speak(tone(330, 0.6))
        until(lambda: microphone.level_db == pytest.approx(-12, abs=0.2))
        speaker.wait()
        until(lambda: microphone.level_db < -90)
        take = microphone.stop()
    start_s = onset_s(take, 0.01)
    assert onset_s(take[::-1], 0.01) == pytest.approx(len(take) / 44_100 - start_s - 0.6, abs=0.02)
    assert pitch_midi(during(take, start_s + 0.1, start_s + 0.5)) == pytest.approx(64, abs=0.1)


def test_a_take_lines_up_with_its_accompaniment(null_sink):
    accompaniment = np.concatenate([np.zeros(22_050, np.float32), tone(440, 0.1)])
    with null_sink.loopback(), closing(Microphone()) as microphone:
        microphone.start(accompaniment)
        until(lambda: microphone.elapsed_s > 0.8)
        take = microphone.stop()
    assert onset_s(take, 0.01) == pytest.approx(0.5, abs=0.02)


def test_a_vanished_microphone_says_so_and_keeps_the_take(null_sink):
    with closing(Microphone()) as microphone:
        microphone.start()
        null_sink.speak(tone(330, 0.3)).wait()
        null_sink.stop()
        try:
            until(lambda: microphone.problem)
        finally:
            null_sink.start()
        assert np.abs(microphone.stop()).max() > 0.2
        with pytest.raises(DeviceError, match="disconnected"):
            microphone.start()


def test_an_unknown_microphone_is_named(null_sink):
    with pytest.raises(DeviceError, match="USB mic"):
        Microphone("USB mic")
