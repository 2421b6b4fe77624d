import json

import pytest

from headsel import HeadlineSelector


@pytest.mark.slow
def test_suggest_shows_a_trained_models_headlines_with_their_findings(cli, trained, english):
    body, generator = english.bodies[0], f"neural(model={trained})"
    result = cli("suggest", "--generator", generator, "--format", "jsonl", input=body)
    drafts = json.loads(result.stdout)["drafts"]
    assert drafts and {draft["score"] for draft in drafts} == {None}
    for draft in drafts:
        [findings] = HeadlineSelector.pretrained("en").check([body], [draft["text"]])
        assert [found["message"] for found in draft["findings"]] == [f.message for f in findings]
