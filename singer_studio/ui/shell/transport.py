"""Playing the song: the transport's commands, the playhead, the clock and the tempo."""

from PySide6.QtCore import QObject, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFont

from singer_studio.engine import Span, selection_span
from singer_studio.score import Song, edits
from singer_studio.score.bars import bar_at
from singer_studio.score.limits import MAX_BPM, MIN_BPM
from singer_studio.ui import settings
from singer_studio.ui.actions import Command, Item
from singer_studio.ui.controls import NumberField
from singer_studio.ui.plain_text import label
from singer_studio.ui.roll import Editor
from singer_studio.ui.shell.session import Session

_FRAME_MS = 16
_DEFAULT_LOOP_BARS = 4


class Transport(QObject):
    """Space pauses where it is. A run that reaches its end goes back to where it began."""

    started = Signal()

    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(session)
        self._session, self._editor = session, editor
        self._document, self._player = session.document, session.player
        self._began_s = 0.0
        self._frames = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._frames.timeout.connect(self._show_position)

        self.clock = label()
        self.clock.setAccessibleName("Position: bar, beat and time")
        self.clock.setToolTip("Bar and beat, and time")
        self.clock.setAlignment(Qt.AlignmentFlag.AlignCenter)
        font = self.clock.font()
        font.setFeature(QFont.Tag("tnum"), 1)
        self.clock.setFont(font)
        self.clock.setFixedSize(self.clock.fontMetrics().horizontalAdvance("000.0    00:00.0 "), 26)
        self.tempo = NumberField("Tempo", (MIN_BPM, MAX_BPM), 2, " bpm")
        self.tempo.setToolTip("The tempo at the playhead")
        self.tempo.valueChanged.connect(self._set_tempo)
        self.tempo.entered.connect(session.typing_finished)
        self._declare_commands()

        editor.follow = self.follow.isChecked()
        editor.seek_requested.connect(self.seek)
        editor.loop_changed.connect(self._loop_drawn)
        session.playback_changed.connect(self._follow_player)
        self._document.song_settled.connect(self._follow_song)
        self._document.song_loaded.connect(self._reset)
        self._show_position()

    def toggle(self) -> None:
        if not self._player.playing:
            self.play()
            return
        self._frames.stop()
        self._player.stop()
        if self._rewinding.isChecked():
            self._player.seek(self._began_s)
        self._follow_player()

    def play(self) -> None:
        """Play from the playhead or, where there is nothing left to hear, from the start."""
        song, loop = self._document.song, self._player.loop
        start_s = self._player.position_s
        if loop:
            start_s = start_s if loop.start_s <= start_s < loop.end_s else loop.start_s
        elif song.end_tick and not song.backing and song.tempo_map.tick(start_s) >= song.end_tick:
            start_s = 0.0
        self._start(start_s, None)

    def seek(self, time_s: float) -> None:
        self._began_s = time_s
        self._player.seek(time_s)
        self._show_position()

    def close(self) -> None:
        self._frames.stop()

    def _declare_commands(self) -> None:
        self._play = Command(
            self, "play.play", "&Play or pause", self.toggle, shortcut="Space", icon="play"
        )
        self._play.setAutoRepeat(False)
        rewind = Command(
            self, "play.start", "Go to the &start", self._rewind, shortcut="Home", icon="rewind"
        )
        selection = Command(
            self,
            "play.selection",
            "Play the s&election",
            self._play_selection,
            shortcut="Shift+Space",
            icon="play-selection",
        )
        self.loop = Command(
            self,
            "play.loop",
            "&Loop",
            self._set_looping,
            shortcut="L",
            icon="loop",
            tip="Repeat the range marked on the ruler, or else the selected notes",
            checked=False,
        )
        metronome = Command(
            self,
            "play.metronome",
            "&Metronome",
            lambda on: setattr(self._player, "metronome", on),
            shortcut="M",
            icon="metronome",
            checked=False,
        )
        self.follow = Command(
            self,
            "play.follow",
            "&Follow the playhead",
            self._set_following,
            shortcut="F",
            icon="follow",
            checked=settings.recall("follow", True),
        )
        self._rewinding = Command(
            self,
            "play.return",
            "&Return to the starting point on pause",
            lambda on: settings.remember("return", on),
            checked=settings.recall("return", False),
        )
        buttons = (rewind, self._play, selection, None, self.loop, metronome, self.follow)
        self.items: list[Item] = [*buttons, self._rewinding]
        self.toolbar: list[Item] = [*buttons, None, self.clock, self.tempo]

    def _start(self, start_s: float, end_s: float | None) -> None:
        self._began_s = start_s
        self.started.emit()
        self._player.play(start_s, end_s)
        self._player.stop_audition()
        self._frames.start()
        self._follow_player()

    def _play_selection(self) -> None:
        song, track_id = self._document.settled, self._document.track_id
        if ticks := self._session.selected_ticks() or self._editor.loop_ticks:
            self._session.jobs.start(
                lambda: selection_span(song, *ticks, track_id), lambda span: self._start(*span)
            )
        else:
            self._session.said.emit("Select some notes first.")

    def _rewind(self) -> None:
        self.seek(0.0)

    def _reset(self) -> None:
        self._frames.stop()
        self._player.stop()
        self._editor.set_loop(None)
        self.loop.setChecked(False)
        self.seek(0.0)

    def _follow_player(self) -> None:
        if self._frames.isActive() and not self._player.playing:
            self._frames.stop()
            if self._player.problem is None:
                self._player.seek(self._began_s)
        self._play.set_icon("pause" if self._player.playing else "play")
        self._show_position()

    def _follow_song(self) -> None:
        ticks = self._editor.loop_ticks if self.loop.isChecked() else None
        self._player.loop = ticks and Span(*map(self._document.song.tempo_map.seconds, ticks))
        self._show_position()

    def _set_looping(self, on: bool) -> None:
        if on and self._editor.loop_ticks is None:
            song = self._document.song
            first = bar_at(song.meters, song.tempo_map.tick(self._player.position_s))
            start, end = self._session.selected_ticks() or (
                first.start_tick,
                first.start_tick + _DEFAULT_LOOP_BARS * first.meter.bar_ticks,
            )
            bars = bar_at(song.meters, start).start_tick, bar_at(song.meters, end - 1).end_tick
            self._editor.set_loop(bars)
        self._editor.set_looping(on)
        self._follow_song()

    def _loop_drawn(self) -> None:
        self.loop.setChecked(self._editor.loop_ticks is not None)
        self._follow_song()

    def _set_following(self, on: bool) -> None:
        self._editor.follow = on
        settings.remember("follow", on)

    def _set_tempo(self, bpm: float) -> None:
        song = self._document.settled
        tick = song.tempo_map.tick(self._player.position_s)
        changed = edits.set_tempo(song, song.tempo_map.tempo_at(tick).tick, bpm)
        self._document.edit("Change tempo", changed)
        self.seek(changed.tempo_map.seconds(tick))

    def _show_position(self) -> None:
        song, time_s = self._document.song, self._player.position_s
        self._editor.set_playhead(time_s, self._player.playing)
        self.clock.setText(clock_text(song, time_s))
        bpm = round(song.tempo_map.tempo_at(song.tempo_map.tick(time_s)).bpm, 2)
        if bpm != self.tempo.value():
            with QSignalBlocker(self.tempo):
                self.tempo.setValue(bpm)


def clock_text(song: Song, time_s: float) -> str:
    tick = round(song.tempo_map.tick(time_s))
    bar = bar_at(song.meters, tick)
    beat = (tick - bar.start_tick) // bar.meter.beat_ticks + 1
    minutes, tenths = divmod(int(time_s * 10), 600)
    return f"{bar.number}.{beat}    {minutes}:{tenths / 10:04.1f}"
