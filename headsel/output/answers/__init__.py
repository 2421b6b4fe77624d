"""Answers as a terminal's text, JSON Lines, CSV or a page: one view for each editor's command."""

from headsel.output.answers.drafts import DraftsView
from headsel.output.answers.findings import FindingsView
from headsel.output.answers.view import View, record, title
from headsel.output.answers.words import WordsView

__all__ = ["DraftsView", "FindingsView", "View", "WordsView", "record", "title"]
