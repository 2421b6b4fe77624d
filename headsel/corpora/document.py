"""One uploaded document, read from its bytes."""

from io import BytesIO
from pathlib import PurePath

from headsel.common import limits
from headsel.corpora.articles import Article
from headsel.corpora.formats import page, word
from headsel.corpora.sources import extension_format
from headsel.corpora.streams import check_length, decode, join_text
from headsel.errors import HeadselError
from headsel.text import to_plain_text


def read_document(content: bytes, name: str) -> Article:
    """The plain text of a .txt, .docx or .html file, whose `name` gives its format and id.

    The headline is empty unless the document marks one.

    >>> read_document(b"<nav>Home</nav><h1>Rain</h1><p>It rained.</p>", "rain.html")
    Article(id='rain.html', headline='Rain', body='It rained.', error='')
    """
    chosen, most = extension_format(name), limits.MAX_ARTICLE_CHARACTERS
    if chosen == "txt":
        headline, body = "", join_text(decode([content], name), name, most)
    elif chosen == "html":
        headline, body = page.story([content], name)
    elif chosen == "docx":
        headline, body = word.story(BytesIO(content), name, titled=False)
    else:
        raise HeadselError(f"{name} is not a document; save it as .txt, .docx or .html")
    headline, body = to_plain_text(headline), to_plain_text(body)
    check_length(max(len(headline), len(body)), most, name)
    return Article(PurePath(name).name, headline, body)
