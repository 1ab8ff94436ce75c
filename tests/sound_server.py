"""A private PulseAudio server whose null sinks stand in for loudspeakers and a microphone."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import soundfile

RATE = 44_100


class SoundServer:
    """The default output is the sink `speakers`; the default input hears the sink `room`."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.address = f"unix:{self.folder / 'socket'}"
        self.environment = os.environ | {
            "PULSE_SERVER": self.address,
            "PULSE_RUNTIME_PATH": str(folder),
            "PULSE_STATE_PATH": str(folder),
            "HOME": str(folder),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
        }
        self._process = None

    def start(self):
        sink = f"module-null-sink rate={RATE} format=float32le norewinds=1 sink_name="
        script = self.folder / "server.pa"
        script.write_text(
            f"load-module {sink}speakers\n"
            f"load-module {sink}room\n"
            "set-default-sink speakers\n"
            "set-default-source room.monitor\n"
            "load-module module-native-protocol-unix auth-anonymous=1"
            f" socket={self.folder / 'socket'}\n"
        )
        (self.folder / "socket").unlink(missing_ok=True)
        options = ["--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        self._process = self._run("pulseaudio", "-n", "-F", script, *options)
        deadline = time.monotonic() + 20
        while self._run("pactl", "info", stdout=subprocess.DEVNULL).wait():
            if time.monotonic() > deadline or self._process.poll() is not None:
                raise RuntimeError("pulseaudio did not start")
            time.sleep(0.05)

    def stop(self):
        """To a program that is playing, this is a device being unplugged."""
        self._process.terminate()
        self._process.wait()

    @contextmanager
    def capture(self):
        """Record the loudspeakers for the length of a `with` block; yields a `Capture`."""
        capture = Capture(self.folder / f"capture-{time.monotonic_ns()}.raw")
        options = ["--format=float32le", f"--rate={RATE}", "--channels=2", "--latency-msec=10"]
        with capture.path.open("wb") as file:
            parec = self._run("parec", "-d", "speakers.monitor", *options, stdout=file)
        try:
            capture.wait(0.01)
            yield capture
            if self._process.poll() is None:
                capture.wait(0.15)  # what the program has sent is still on its way
        finally:
            parec.terminate()
            parec.wait()

    def speak(self, samples):
        """Start playing 44.1 kHz `samples` into the microphone; returns the process to wait on."""
        path = self.folder / f"speech-{time.monotonic_ns()}.wav"
        soundfile.write(path, samples, RATE, "FLOAT")
        return self._run("paplay", "-d", "room", "--latency-msec=50", path)

    @contextmanager
    def loopback(self):
        """Make inputs that are opened inside the block hear the loudspeakers."""
        self._run("pactl", "set-default-source", "speakers.monitor").wait()
        try:
            yield
        finally:
            self._run("pactl", "set-default-source", "room.monitor").wait()

    def _run(self, *command, **options):
        return subprocess.Popen(command, env=self.environment, stderr=subprocess.DEVNULL, **options)


class Capture:
    def __init__(self, path):
        self.path = path

    @property
    def sample_count(self):
        return self.path.stat().st_size // 8

    @property
    def samples(self):
        """All that was played so far, (samples, 2) at 44.1 kHz."""
        return np.fromfile(self.path, np.float32, 2 * self.sample_count).reshape(-1, 2)

    def wait(self, duration_s):
        """Return once `duration_s` more has been captured."""
        wanted, deadline = self.sample_count + duration_s * RATE, time.monotonic() + duration_s + 20
        while self.sample_count < wanted:
            if time.monotonic() > deadline:
                raise RuntimeError("nothing is being captured")
            time.sleep(0.005)
