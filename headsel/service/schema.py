"""What the routes take and give, with their limits. /openapi.json is made from these."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from headsel import Draft, Finding, Phrase
from headsel.common.limits import MAX_HEADLINE_CHARACTERS

MAX_BODY_CHARACTERS = 100_000
MAX_BATCH_ARTICLES = 100

Id = Annotated[str, Field(max_length=200)] | int


class Question(BaseModel):
    """An article, and what is wanted for it. HTML becomes plain text."""

    model_config = ConfigDict(strict=True, extra="forbid")

    body: str = Field(max_length=MAX_BODY_CHARACTERS)
    headline: str | None = Field(
        default=None,
        max_length=MAX_HEADLINE_CHARACTERS,
        description="To be held against the article.",
    )
    k: int | None = Field(
        default=None, ge=1, le=100, description="Words; by default the model's number."
    )
    n: int = Field(default=3, ge=0, le=20, description="The most drafts.")
    max_chars: int | None = Field(
        default=None,
        ge=1,
        le=MAX_HEADLINE_CHARACTERS,
        description="The room, in characters as the desk counts them.",
    )
    language: str | None = Field(
        default=None, max_length=40, description="A code or name; by default it is identified."
    )
    meaning: bool = Field(
        default=True, description="False skips any meaning check, for an answer at once."
    )
    chat: bool = Field(
        default=True, description="False sends nothing to any chat model, and gives offline drafts."
    )
    id: Id | None = Field(default=None, description="Given back with the answer.")


class Questions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # Each is validated in its turn, so that a bad one fails no other.
    articles: list[SkipValidation[Question]] = Field(max_length=MAX_BATCH_ARTICLES)


class Word(BaseModel):
    word: str
    score: float
    spans: tuple[tuple[int, int], ...]


class Problem(BaseModel):
    """An error or a notice: a fixed name for programs, and a message for people."""

    kind: str
    message: str


class Template(BaseModel):
    key: str
    details: dict[str, str]


class Reply(BaseModel):
    id: Id | None = None
    text: str = Field(description="The article as plain text. Spans count its code points.")
    language: str | None = Field(description="The code of the article's, if it is known.")
    words: list[Word]
    phrases: list[Phrase]
    drafts: list[Draft]
    findings: list[Finding]
    risk: float = Field(description="Of the headline, from 0 to 1. From 0.5 up it has a warning.")
    checks: list[str] = Field(description='Those that ran: "words", and maybe "meaning".')
    notices: list[Problem]
    length: int = Field(description="Of the headline, as the desk counts it.")
    templates: dict[str, Template] = Field(
        description="What each finding's message was made from, for wording it in another language."
    )


class Failure(BaseModel):
    id: Id | None = Field(default=None, description="In a batch, that of the article which failed.")
    error: Problem


class Replies(BaseModel):
    results: list[Reply | Failure]


class Text(BaseModel):
    text: str


class Document(Text):
    headline: str = Field(description="Empty unless the document marks one.")


class Settings(BaseModel):
    max_chars: int | None
    count: str = Field(description='What a length counts: "syllables" or "code points".')
    meaning: bool = Field(description="Whether the server was started with the meaning check.")
    chat: bool = Field(description="Whether its generator sends articles to a chat model.")
    languages: list[str]


class Health(BaseModel):
    status: str
    version: str
