import json
import shutil
from dataclasses import replace

import pytest

from headsel.errors import HeadselError
from headsel.experiment import sweep
from headsel.neural import Settings


@pytest.mark.slow
def test_the_command_trains_each_point_once(cli, tiny_t5, english, tmp_path):
    rows = zip(english.headlines, english.bodies, strict=True)
    (tmp_path / "news.json").write_text(json.dumps([{"headline": h, "body": b} for h, b in rows]))
    (tmp_path / "recipe.toml").write_text("steps = 1\nbatch_size = 4\ntarget_tokens = 8")
    command = ["sweep", "--corpus", tmp_path / "news.json", "--recipe", tmp_path / "recipe.toml"]
    command += ["--set", f"checkpoint={tiny_t5}", "--vary", "λ=0,0.5", "--vary", "n=2"]
    command += ["--points", tmp_path / "points", "--device", "cpu", "--format", "json"]
    first, second = cli(*command), cli(*command)
    result = json.loads(first.stdout)
    assert [(row["λ"], row["n"]) for row in result["rows"]] == [(0, 2), (0.5, 2)]
    assert all(row["split"] == "dev" and 0 <= row["p_bleu"] <= 1 for row in result["rows"])
    assert second.stdout == first.stdout
    assert "2 of 2 points" in second.stderr


@pytest.mark.slow
def test_changed_settings_weights_or_references_train_again(
    tiny_t5, english, on_embedding, tmp_path
):
    read = []  # by the encoder and the decoder, in each training's one step
    on_embedding(lambda ids, _: read.append(ids))
    checkpoint = shutil.copytree(tiny_t5, tmp_path / "model")
    settings = Settings(checkpoint=str(checkpoint), steps=1, target_tokens=4)

    def run(settings=settings, corpus=english, vary=(("r", [1]),)):
        sweep(settings, corpus, dict(vary), points=tmp_path / "points", device="cpu")
        return len(read) // 2

    assert [run(), run(), run(replace(settings, seed=1))] == [1, 1, 2]
    assert run(corpus=replace(english, references=[])) == 3
    with (checkpoint / "config.json").open("a") as file:
        file.write("\n")
    assert run() == 4
    with pytest.raises(HeadselError, match="cannot be larger"):
        run(vary={"r": [0, 4]})
    assert run() == 4
