"""The list of tracks, and the commands that add to it and take from it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QHBoxLayout, QMenu, QScrollArea, QToolButton, QVBoxLayout, QWidget

from singer_studio.score import Backing, Song, edits
from singer_studio.ui import questions
from singer_studio.ui.actions import Command, Item, fill
from singer_studio.ui.document import Document
from singer_studio.ui.jobs import Jobs
from singer_studio.ui.tracks.backing_card import BackingCard
from singer_studio.ui.tracks.library import Library
from singer_studio.ui.tracks.track_card import TrackCard


class TracksPanel(QWidget):
    """`mix_previewed` fires while a fader is dragged, so that the change can be heard."""

    mix_previewed = Signal()
    singers_requested = Signal()
    blend_chosen = Signal()
    wanted = Signal()
    typing_finished = Signal()

    def __init__(self, document: Document, library: Library, jobs: Jobs) -> None:
        super().__init__()
        self._document, self._library, self._jobs = document, library, jobs
        self.cards: list[TrackCard] = []
        self.backing = BackingCard(document)
        self.backing.mix_previewed.connect(self.mix_previewed)
        self.backing.typing_finished.connect(self.typing_finished)
        self.backing.menu_requested.connect(lambda: self._pop_up(self._backing_items))
        self._next_turn = QTimer(self, singleShot=True, interval=5)
        self._next_turn.timeout.connect(self._refresh)
        self._declare_commands()

        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(8, 8, 8, 8)
        self._column.addWidget(self.backing)
        self._column.addStretch()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setAccessibleName("Tracks")
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(content)
        adding = QHBoxLayout()
        adding.setContentsMargins(8, 4, 8, 6)
        for command, text in ((self._add, "Add track"), (self._choose, "Backing")):
            command.setIconText(text)
            button = QToolButton(toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            button.setDefaultAction(command)
            adding.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self._scroll)
        column.addLayout(adding)
        self.setMinimumWidth(self.fontMetrics().height() * 16)

        document.song_settled.connect(self._refresh)
        document.track_changed.connect(self._refresh)
        document.track_changed.connect(self._reveal, Qt.ConnectionType.QueuedConnection)
        library.changed.connect(self._refresh)
        self._refresh()

    def choose_backing(self) -> None:
        from singer_studio.audio.files import AUDIO_SUFFIXES

        if path := questions.file_to_open(self, "Backing track", {"Audio": AUDIO_SUFFIXES}):
            self.set_backing(path)

    def set_backing(self, path: Path) -> None:
        """Use `path`, if it is audio. It takes over the gain and offset of the one it replaces."""

        def check() -> None:
            from singer_studio.audio.files import duration_s

            duration_s(path)

        def use(_: None) -> None:
            song = self._document.settled
            backing = replace(song.backing or Backing(path), path=path.absolute())
            self._document.edit("Set backing track", replace(song, backing=backing))

        self._jobs.start(check, use)

    def _declare_commands(self) -> None:
        def command(name: str, text: str, run: Callable[[], object], **options: str) -> Command:
            return Command(self, f"track.{name}", text, run, checked=None, **options)

        self._add = command("add", "&Add track", self._add_track, shortcut="Ctrl+T", icon="add")
        self._choose = command(
            "backing",
            "Choose a &backing track…",
            self.choose_backing,
            shortcut="Ctrl+B",
            icon="backing",
            tip="Sing along to a WAV, FLAC, OGG or MP3 file",
        )
        self._drop_backing = command("no_backing", "Remove the backing track", self._remove_backing)
        self._backing_items: list[Item] = [self._choose, self._drop_backing]
        self._track_items: list[Item] = [
            command(
                "duplicate",
                "&Duplicate track",
                self._duplicate,
                shortcut="Ctrl+Shift+D",
                icon="copy",
                tip="Add a double: the same part, sung in a take of its own",
            ),
            command("rename", "Re&name track", self._rename, shortcut="F2"),
            command("up", "Move track up", lambda: self._move(-1)),
            command("down", "Move track down", lambda: self._move(1)),
            command("remove", "&Remove track", self._remove, icon="delete"),
        ]
        self.items: list[Item] = [
            self._add,
            *self._track_items,
            None,
            command("previous", "Previous track", lambda: self._step(-1), shortcut="Ctrl+PgUp"),
            command("next", "Next track", lambda: self._step(1), shortcut="Ctrl+PgDown"),
            None,
            *self._backing_items,
        ]

    def _refresh(self) -> None:
        song = self._document.song
        while len(self.cards) > len(song.tracks):
            card = self.cards.pop()
            card.hide()
            card.deleteLater()
        if len(self.cards) < len(
            song.tracks
        ):  # One a turn, or a choir would hold up the UI thread.
            self._add_card()
        for card, track in zip(self.cards, song.tracks, strict=False):
            card.show_track(track)
        self.backing.show_backing(song.backing)
        self._drop_backing.setEnabled(song.backing is not None)
        if len(self.cards) < len(song.tracks):
            self._next_turn.start()

    def _add_card(self) -> None:
        card = TrackCard(self._document, self._library)
        card.mix_previewed.connect(self.mix_previewed)
        card.singers_requested.connect(self.singers_requested)
        card.blend_chosen.connect(self.blend_chosen)
        card.typing_finished.connect(self.typing_finished)
        card.menu_requested.connect(lambda: self._pop_up(self._track_items))
        self._column.insertWidget(len(self.cards), card)
        self.cards.append(card)

    @property
    def _index(self) -> int:
        return [track.id for track in self._document.song.tracks].index(self._document.track_id)

    def _reveal(self) -> None:
        if self._index < len(self.cards):
            self._scroll.ensureWidgetVisible(self.cards[self._index], 0, 8)

    def _pop_up(self, items: list[Item]) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu, items)
        menu.popup(QCursor.pos())

    def _append(self, step: str, song: Song) -> None:
        self._document.edit(step, song, track_id=song.tracks[-1].id)

    def _add_track(self) -> None:
        self._append("Add track", edits.add_track(self._document.settled))

    def _duplicate(self) -> None:
        document = self._document
        self._append("Duplicate track", edits.duplicate_track(document.settled, document.track_id))

    def _remove(self) -> None:
        document = self._document
        document.edit("Remove track", edits.remove_track(document.settled, document.track_id))

    def _move(self, places: int) -> None:
        song = edits.move_track(
            self._document.settled, self._document.track_id, self._index + places
        )
        self._document.edit("Move track", song)

    def _step(self, places: int) -> None:
        tracks = self._document.song.tracks
        self._document.set_track(tracks[(self._index + places) % len(tracks)].id)

    def _rename(self) -> None:
        self.wanted.emit()
        if self._index < len(self.cards):
            self.cards[self._index].name.setFocus()
            self.cards[self._index].name.selectAll()

    def _remove_backing(self) -> None:
        self._document.edit("Remove backing track", replace(self._document.settled, backing=None))
