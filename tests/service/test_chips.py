"""The text is model-written."""

import pytest

pytest.importorskip("fastapi", reason="needs the `serve` extra")


def test_a_bare_postposition_is_never_offered(client):
    body = "भोपाल में बारिश से शहर की सड़कों पर पानी भर गया है। नगर निगम ने लोगों को घरों में रहने को कहा।"
    reply = client.post("/v1/headlines", json={"body": body, "n": 0, "k": 30}).json()
    words = {each["word"] for each in reply["words"]}
    assert "बारिश" in words
    assert words.isdisjoint({"में", "की", "से", "पर", "ने", "को"})
