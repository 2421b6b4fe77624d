"""Without the `neural` extra, pytest cannot import these modules to look for their examples."""

from headsel.neural.extra import missing_modules

collect_ignore_glob = ["*.py"] if missing_modules() else []
