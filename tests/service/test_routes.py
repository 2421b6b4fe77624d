import gzip
import io
import json
import zipfile
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest

from headsel import Rules, load_corpus
from headsel.generation import Generator

pytest.importorskip("fastapi", reason="needs the `serve` extra")

STORY = "రైతులకు రూ.20 వేల సాయం ప్రకటించారు."
JSON = {"content-type": "application/json"}


class Mine(Generator):
    def generate(self, bodies):
        if "SECRET" in bodies[0]:
            raise KeyError(bodies[0])
        return [["రైతులకు రూ.50 వేల సాయం"] for _ in bodies]


def ask(client, **fields):
    response = client.post("/v1/headlines", json={"body": STORY} | fields)
    assert response.status_code == 200, response.text
    return response.json()


def refusal(response):
    assert list(response.json()) == ["error"]
    assert list(response.json()["error"]) == ["kind", "message"]
    assert "SECRET" not in response.text
    assert response.headers["cache-control"] == "no-store"
    return response.status_code


def test_the_answer_is_the_command_lines(client, cli):
    text, headline = client.get("/v1/example").json()["text"], "పసుపు క్వింటా రూ. 900"
    found = ask(client, body=text, headline=headline)
    assert found["phrases"] and len(found["drafts"]) > 1 and found["text"] == text
    for key, command in {
        "words": ["select"],
        "phrases": ["select"],
        "drafts": ["suggest", "--no-meaning"],
        "findings": ["check", "--headline", headline, "--no-meaning"],
        "risk": ["check", "--headline", headline, "--no-meaning"],
    }.items():
        assert found[key] == json.loads(cli(*command, "--format", "jsonl", input=text).stdout)[key]


def test_a_users_headlines_come_with_their_findings(connect):
    client = connect(generator=Mine())
    found = ask(client, headline="రైతులకు రూ.50 వేల సాయం")
    (draft,) = found["drafts"]
    assert (draft["text"], draft["score"], draft["spans"]) == ("రైతులకు రూ.50 వేల సాయం", None, [])
    assert draft["findings"][0] == found["findings"][0]
    assert draft["findings"][0]["kind"] == "number"
    assert ask(client, body="SECRET", n=0)["drafts"] == []


def test_spans_count_code_points_of_the_plain_text(client):
    found = ask(client, body=f"<p>😀 {STORY}</p><script>x</script>", headline="<b>రైతులకు</b>")
    assert (found["text"], found["length"]) == (f"😀 {STORY}", 4)
    for word in found["words"]:
        assert {found["text"][start:end] for start, end in word["spans"]} == {word["word"]}


def test_notices_come_every_time(client):
    def kinds(**fields):
        return [notice["kind"] for notice in ask(client, **fields)["notices"]]

    assert kinds(n=0) == []
    assert kinds() == kinds(n=0, headline="సాయం") == ["caveat"]
    assert kinds(body="ಮಳೆ ಬಂತು.", n=0) == kinds(body="ಮಳೆ ಬಂತು.", n=0) == ["no-model"]
    assert kinds(body="Rain fell.", n=0) == []


def test_a_question_or_the_server_settles_the_language(client, connect):
    assert ask(client, body="पुल बंद")["language"] == "hi"
    assert ask(client, body="पुल बंद", language="Marathi")["language"] == "mr"
    marathi = connect(language="mr")
    assert ask(marathi, body="पुल बंद")["language"] == "mr"
    assert ask(marathi, body="पुल बंद", language="hi")["language"] == "hi"
    assert refusal(client.post("/v1/headlines", json={"body": "a", "language": "?"})) == 422


def test_options_and_rules_apply(connect):
    client = connect(Rules(max_chars=2))
    found = ask(client, k=1, n=0, headline="రైతులకు సాయం")
    assert (len(found["words"]), found["drafts"]) == (1, [])
    assert "rule" in [finding["kind"] for finding in found["findings"]]
    assert not ask(client)["drafts"] and ask(client, max_chars=70)["drafts"]


@pytest.mark.parametrize("body", ["", "\0", "క" * 2000, "&#xD800;"], ids=len)
def test_an_odd_article_is_answered(client, body):
    assert ask(client, body=body)["drafts"] == []


@pytest.mark.parametrize(
    ("content", "status"),
    [
        ("", 422),
        ('{"body": "SECRET', 422),
        ('["SECRET"]', 422),
        ('{"body": ["SECRET"]}', 422),
        ('{"body": "a", "SECRET": 1}', 422),
        (r'{"body": "a", "SECRET\ud800": 1}', 422),
        (r'{"body": "SECRET\ud800"}', 422),
        (r'{"body": "a", "headline": "\udc00"}', 422),
        (r'{"body": "a", "id": "\udc00"}', 422),
        ('{"body": "SECRET", "k": NaN}', 422),
        ('{"body": "SECRET", "k": true}', 422),
        ('{"body": "SECRET", "k": 0}', 422),
        ('{"body": "SECRET", "n": 21}', 422),
        pytest.param(json.dumps({"body": "SECRET" * 20_000}), 422, id="long"),
        pytest.param("[" * 100_000, 400, id="deep"),
        pytest.param(" " * (2**20 + 1), 413, id="large"),
        (b'{"body": "SECRET\xff"}', 400),
    ],
)
def test_a_bad_request_is_refused(client, content, status):
    assert refusal(client.post("/v1/headlines", content=content, headers=JSON)) == status


def test_every_error_has_one_shape(client, connect, caplog):
    for path in ("/SECRET", "/docs", "/page/app.py", "/page/..%2fapp.py", "/v1/example/"):
        assert refusal(client.get(path)) == 404
    assert refusal(client.get("/v1/headlines")) == 405
    assert refusal(client.post("/v1/headlines", data={"body": "SECRET"})) == 415
    client = connect(generator=Mine())
    assert refusal(client.post("/v1/headlines", json={"body": "SECRET"})) == 500
    batch = client.post("/v1/headlines/batch", json={"articles": [{"body": "SECRET"}]})
    assert batch.json()["results"][0]["error"]["kind"] == "internal"
    assert "KeyError" in caplog.text and "SECRET" not in caplog.text


def test_a_bad_article_fails_no_other(client):
    articles = [{"id": 7, "body": STORY}, {"id": "b"}, None, {"body": "\ud800", "id": "\ud800"}]
    content = json.dumps({"articles": [*articles, {"body": STORY}]})
    response = client.post("/v1/headlines/batch", content=content, headers=JSON)
    first, *bad, last = response.json()["results"]
    assert first == {"id": 7, **last} and last == ask(client)
    assert [list(each) for each in bad] == [["id", "error"], ["error"], ["error"]]
    assert refusal(client.post("/v1/headlines/batch", json={"articles": [{}] * 101})) == 422


@pytest.mark.slow
def test_threads_give_one_clients_answers(client):
    bodies = [*load_corpus("telugu-sample").bodies[:20], "Prices were falling.", "மழை பெய்தது."]

    def answer(body):
        return ask(client, body=body, headline=body[:30])

    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(answer, bodies)) == list(map(answer, bodies))


def upload(client, name, content):
    return client.post("/v1/documents", params={"name": name}, content=content)


def test_documents_are_read(client):
    document = docx.Document()
    document.add_heading("సాయం")
    document.add_paragraph(STORY)
    document.save(word := io.BytesIO())
    page = f"<h1>సాయం</h1><p>{STORY}</p>".encode()
    for name, content in {"a.docx": word.getvalue(), "a.HTML": page}.items():
        assert upload(client, name, content).json() == {"text": STORY, "headline": "సాయం"}
    assert upload(client, "a.txt", STORY.encode()).json() == {"text": STORY, "headline": ""}
    for name in ("a.pdf", "a.docx"):
        assert refusal(upload(client, name, b"SECRET")) == 422
    assert refusal(upload(client, "a.txt", b"SECRET " * 20_000)) == 413
    assert refusal(upload(client, "a.html", b" " * 5 * 2**20)) == 413


def test_a_wrapped_file_is_never_read_as_the_article(client):
    route, form = "/v1/documents?name=a.txt", {"file": ("a.txt", STORY.encode())}
    wrapped = [
        client.post(route, files=form),
        client.post("/v1/documents", files=form),
        client.post(route, content=client.build_request("POST", route, files=form).read()),
        client.post(route, data={"file": STORY}),
        client.post(route, json={"text": STORY}),
        client.post(route, content=gzip.compress(b"Rain"), headers={"content-encoding": "gzip"}),
    ]
    assert list(map(refusal, wrapped)) == [415] * len(wrapped)
    as_curl_sends = {"content-type": "application/x-www-form-urlencoded"}
    for text in (STORY, "--Staff reporter\nRain fell.", "x=5 was the answer."):
        assert client.post(route, content=text, headers=as_curl_sends).json()["text"] == text
    assert "--" not in upload(client, "a.txt", b"%PDF-1.7\0\xff\xfe").json()["error"]["message"]


@pytest.mark.parametrize("stated", [None, 10])
def test_a_zip_bomb_is_refused_whatever_size_it_states(client, stated):
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("word/document.xml", bytes(12 * 2**20))
        packed.filelist[0].file_size = stated or packed.filelist[0].file_size
    assert refusal(upload(client, "a.docx", bomb.getvalue())) == 413


def test_the_schema_describes_the_responses(client):
    schema = client.get("/openapi.json").json()
    models = schema["components"]["schemas"]
    found = ask(client, headline="రూ.30 వేల సాయం")
    assert set(found) == set(models["Reply"]["required"])
    for name in ("Word", "Phrase", "Draft", "Finding"):
        assert set(found[f"{name.lower()}s"][0]) == set(models[name]["properties"])
    for operation in (each for path in schema["paths"].values() for each in path.values()):
        for status, response in operation["responses"].items():
            assert ("/Failure" in str(response)) == (status != "200")
