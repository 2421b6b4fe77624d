"""Without the `neural` extra, pytest cannot import these modules to look for their examples."""

from headsel.neural._extra import missing_modules

collect_ignore_glob = ["_*.py"] if missing_modules() else []
