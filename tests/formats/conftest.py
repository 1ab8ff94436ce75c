import pytest

from singer_studio.formats import read_song


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a file name, and import that file."""

    def save_and_read(name, content, **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_song(path, **options)

    return save_and_read
