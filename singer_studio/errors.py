"""The failures that are the user's to mend, as opposed to bugs."""


class SingerStudioError(Exception):
    """A failure whose message names the cause and can be shown as it is."""


class InputError(SingerStudioError):
    """A file or a value that cannot be used."""


class OutputError(SingerStudioError):
    """A file that could not be written. Whatever was there before is untouched."""


class DeviceError(SingerStudioError):
    """An audio device that is missing, busy or gone."""


class BusyError(SingerStudioError):
    """Work that another window or command is already doing."""


class CancelledError(SingerStudioError):
    """Work that the user stopped."""
