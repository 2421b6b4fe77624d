"""One reader a format. Each yields `Record`s, and imports its library only when it runs."""
