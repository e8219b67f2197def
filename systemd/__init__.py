"""The units that `jungleboard install` copies. This file puts them in the wheel."""
