"""Voice files, their metadata and the user's library."""

from singer_studio.voices.file import Profile, Voice, read_voices
from singer_studio.voices.library import (
    delete_voice,
    export_voice,
    find_voice,
    free_id,
    import_voice,
    install_voice,
    list_voices,
    rename_voice,
    unreadable_voices,
    voice_folder,
)

__all__ = [
    "Profile",
    "Voice",
    "delete_voice",
    "export_voice",
    "find_voice",
    "free_id",
    "import_voice",
    "install_voice",
    "list_voices",
    "read_voices",
    "rename_voice",
    "unreadable_voices",
    "voice_folder",
]
