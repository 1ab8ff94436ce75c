import numpy as np
import pytest

from singer_studio.features.frames import ENVELOPE_HZ
from singer_studio.features.spectrum import without_unsung_peaks


@pytest.mark.parametrize(("f0_hz", "peak_db"), [(800, 4), (600, 30)])
def test_a_formant_is_cut_down_only_if_no_harmonic_sounds_it(f0_hz, peak_db):
    envelope_db = np.float32(30) * (np.abs(ENVELOPE_HZ - 1200) < 150)[None]
    cut_db = without_unsung_peaks(envelope_db, np.full(1, f0_hz, np.float32))
    assert cut_db.max() == pytest.approx(peak_db)
