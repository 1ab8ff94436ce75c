"""Where the shipped files and the user's files are."""

import os
from pathlib import Path
from typing import Literal

import platformdirs


def shipped(folder: Literal["resources", "models"]) -> Path:
    """The folder of shipped files: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "_shipped" / folder
    return installed if installed.is_dir() else package.parent / folder


def user_home() -> Path:
    """The per-user data folder, which may not exist yet."""
    override = os.environ.get("SINGER_STUDIO_HOME")
    return Path(override) if override else platformdirs.user_data_path("singer-studio", False)
