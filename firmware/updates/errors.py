"""An install or an update that cannot go on."""


class UpdateError(Exception):
    """One line that names the cause and the remedy."""
