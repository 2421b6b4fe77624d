"""WordPress exports, RSS and Atom."""

import html
import json

import pytest

from headsel import HeadlineSelector
from headsel.corpora import Article, load_corpus, read_articles
from headsel.errors import HeadselError

RSS = """<?xml version="1.0" encoding="UTF-8"?>
<rss xmlns:wp="http://wordpress.org/export/1.2/" xmlns:media="http://search.yahoo.com/mrss/"
 xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"
 xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel><title>Site</title>{}</channel></rss>"""
ATOM = '<feed xmlns="http://www.w3.org/2005/Atom"><title>Site</title><entry>{}</entry></feed>'


def post(number, title="Rain", body="Wet.", status="publish", kind="post"):
    return (
        f"<item><title><![CDATA[{title}]]></title><guid>g</guid><description/>"
        f"<excerpt:encoded>Short</excerpt:encoded><wp:post_name>p{number}</wp:post_name>"
        f"<content:encoded><![CDATA[{body}]]></content:encoded><wp:post_id>{number}</wp:post_id>"
        f"<wp:status>{status}</wp:status><wp:post_type>{kind}</wp:post_type>"
        "<wp:comment><wp:comment_content>Nice</wp:comment_content></wp:comment></item>\n"
    )


@pytest.fixture
def save(tmp_path):
    def write(content, name="export.xml"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return write


def test_an_export_gives_its_published_posts(save):
    others = post(2, status="draft") + post(3, kind="page") + post(4, status="draft")
    path = save(RSS.format(post(1, "&#8216;వర్షం&#8217;", "<p>a</p><p>b</p>") + others))
    notices = []
    corpus = load_corpus(path, notify=notices.append)
    assert (corpus.ids, corpus.headlines, corpus.bodies) == (["1"], ["‘వర్షం’"], ["a\n\nb"])
    assert [notice.kind for notice in notices] == ["unpublished"]
    assert notices[0].message.endswith("left out 3 (draft: 2, page: 1)")
    assert load_corpus(path, id_column="wp:post_name").ids == ["p1"]


def test_unpublished_posts_are_checked_and_never_trained_on(save, cli):
    statuses = ["publish", "pending", "draft", "future", "private", "trash", "auto-draft"]
    locked = post("locked").replace("<guid>", "<wp:post_password>x</wp:post_password><guid>")
    path = save(RSS.format("".join(post(status, status=status) for status in statuses) + locked))
    lines = cli("check", "--format", "jsonl", path).stdout.splitlines()
    assert [json.loads(line)["id"] for line in lines] == [*statuses[:5], "locked"]
    assert [article.id for article in read_articles(path)] == statuses[:4]
    assert load_corpus(path).ids == ["publish"]


@pytest.mark.parametrize(
    "title", ["R&B రోడ్లు", "A & B; <10", "Q&A&", "if a<b then", "&" * 70_000 + "&amp;"], ids=len
)
def test_a_stray_sign_is_text(title, save):
    item = f"<item><title>{title}</title><description><![CDATA[{title}]]></description></item>"
    text = title.replace("&amp;", "&")
    assert list(read_articles(save(RSS.format(item)))) == [Article("1", text, text)]


def test_an_item_keeps_its_link(save):
    links = '<link rel="edit" href="/e"/><link href="/a?b=1&c=2"/>'
    for feed in ATOM.format(links), RSS.format("<item><link>/a?b=1&amp;c=2</link></item>"):
        assert next(read_articles(save(feed))).link == "/a?b=1&c=2"


ITEM = "<item><media:title>Photo</media:title><title>Rain</title><guid>7</guid>{}</item>"
ENTRY = "<id>7</id><title>Rain</title><summary>Short</summary>{}"
FORMS = {
    "full.rss": RSS.format(
        ITEM.format("<description>Short</description><content:encoded>a &amp; b</content:encoded>")
    ),
    "picture.rss": RSS.format(
        ITEM.format(
            "<description>a &amp; b</description><content:encoded><![CDATA[<figure><img src='a'>"
            "<figcaption>c</figcaption></figure>]]></content:encoded>"
        )
    ),
    "footer.rss": RSS.format(
        ITEM.format(
            "<description>a &amp; b</description><content:encoded><![CDATA[<img src='a'>"
            "<p>The post Rain appeared first on Site.</p>]]></content:encoded>"
        )
    ),
    "control.rss": RSS.format(ITEM.format("<description>a &amp;&#x0B; b</description>")),
    "media.rss": RSS.format(ITEM.format("<media:description>a &amp; b</media:description>")),
    "video.rss": RSS.format(
        ITEM.format("<media:group><media:description>a &amp; b</media:description></media:group>")
    ),
    "escaped.xml": RSS.format(ITEM.format("<description>&lt;p>a &amp;amp; b</description>")),
    "unescaped.xml": RSS.format(ITEM.format("<description><p>a &amp; b</p></description>")),
    "untidy.xml": "\n " + RSS.format(ITEM.format("<description>a&nbsp;&amp;\x0bb</description>")),
    "wide.xml": RSS.format(ITEM.format("<description>a &amp; b</description>")).encode("utf-16"),
    "html.atom": ATOM.format(ENTRY.format('<content type="html">&lt;p>a &amp;amp; b</content>')),
    "xhtml.atom": ATOM.format(
        ENTRY.format(
            '<content type="xhtml"><x:div xmlns:x="http://www.w3.org/1999/xhtml">a &amp; '
            "<x:b>b</x:b><x:script>c</x:script></x:div></content>"
        )
    ),
    "first.rdf": '<r:RDF xmlns:r="urn:r" xmlns="http://purl.org/rss/1.0/"><channel/><item><link>7'
    "</link><title>Rain</title><description>a &amp; b</description></item></r:RDF>",
}


@pytest.mark.parametrize("name", FORMS)
def test_every_feed_gives_its_fullest_text(name, save):
    assert list(read_articles(save(FORMS[name], name))) == [Article("7", "Rain", "a & b")]


@pytest.mark.parametrize(
    "entities",
    [
        '<!ENTITY e SYSTEM "{uri}">',
        '<!ENTITY % p SYSTEM "{uri}">%p;',
        '<!ENTITY a "private"><!ENTITY e "&a;&a;">',
    ],
)
def test_entities_are_never_expanded(entities, save):
    doctype = f"?><!DOCTYPE rss [{entities.format(uri=save('private', 'other.txt').as_uri())}]>"
    path = save(RSS.replace("?>", doctype).format(ITEM.format("<description>&e;</description>")))
    with pytest.raises(HeadselError, match="never expanded"):
        list(read_articles(path))


def test_a_dtd_is_never_loaded(save):
    doctype = f'?><!DOCTYPE rss SYSTEM "{save("<!ENTITY e 1>", "a.dtd").as_uri()}">'
    path = save(RSS.replace("?>", doctype).format(ITEM.format("<description>&e;</description>")))
    assert load_corpus(path).bodies == ["&e;"]


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        (b"<item><title>cut", "line 6: not valid XML"),
        (b"<item></title></item></channel></rss>", "line 6: not valid XML"),
        (b"<item><description>\xff</description></item></channel></rss>", "item 2: not valid UTF"),
        (b"<item><title>" + b"a" * 32_200_000, "longer than the limit"),
    ],
    ids=["cut", "crossed", "bad byte", "long"],
)
def test_posts_before_a_fault_are_read(rest, cause, save):
    articles = read_articles(save((RSS.partition("{}")[0] + post(1)).encode() + rest))
    assert next(articles).id == "1"
    with pytest.raises(HeadselError, match=cause):
        next(articles)


@pytest.mark.parametrize(("text", "cause"), [("<urlset/>", "not a WordPress"), ("", "not valid")])
def test_other_xml_is_refused(text, cause, save):
    with pytest.raises(HeadselError, match=cause):
        list(read_articles(save(text)))


def test_an_undeclared_entity_cuts_nothing_off(save):
    text = RSS.replace("?>", "?><!DOCTYPE rss>").format(ITEM.format("&nbsp;") + post(1))
    assert [article.id for article in read_articles(save(text))] == ["7", "1"]


def escaped(text):
    text = html.escape(text).replace("\u200c", "&zwnj;").replace(" ", "&nbsp;", 1)
    return text.replace("‘", "&#8216;").replace("’", "&#8217;")


def blocks(body):
    block = "<!-- wp:paragraph -->\n<p><strong>{}</strong>{}</p>\n<!-- /wp:paragraph -->\n\n"
    lines = filter(str.strip, body.split("\n"))
    return "".join(block.format(escaped(line[:3]), escaped(line[3:])) for line in lines)


@pytest.mark.slow
def test_real_articles_score_the_same_from_an_export(data, save):
    test = load_corpus("telugu").split()[1]
    rows = [
        (number, escaped(headline), blocks(body))
        for number, (headline, body) in enumerate(zip(test.headlines, test.bodies, strict=True))
    ]
    rest = [{"id": n, "title": {"rendered": h}, "content": {"rendered": b}} for n, h, b in rows]
    export = load_corpus(save(RSS.format("".join(post(*row) for row in rows))))
    corpora = [test, export, load_corpus(save(json.dumps(rest), "posts.json"))]
    train = load_corpus("telugu").split()[0]
    selector = HeadlineSelector().fit(train.bodies, train.headlines)
    scores = [selector.score(corpus.bodies, corpus.headlines) for corpus in corpora]
    assert [len(corpus.bodies) for corpus in corpora] == [160] * 3
    assert max(scores) - min(scores) <= 0.002
