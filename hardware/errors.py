"""What can be wrong with a board."""


class HardwareError(Exception):
    """One line that names the cause and the remedy."""


class BoardFileError(HardwareError):
    """The board file cannot be read, or describes a board that cannot work."""
