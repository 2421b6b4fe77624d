import shutil
from pathlib import Path

import pytest

from headsel import HeadselError
from headsel.neural import Settings
from headsel.neural.divhsk.recipe import overridden, read_recipe, read_runs
from headsel.neural.divhsk.systems import SYSTEMS


def settings_of(recipe):
    return Settings(**{name: v for name, v in recipe.items() if hasattr(Settings, name)})


def test_defaults_follow_the_language():
    english, telugu = Settings().for_language("en"), Settings(language="Telugu").for_language("en")
    assert (english.checkpoint, english.source_tokens) == ("google-t5/t5-base", 128)
    assert (telugu.checkpoint, telugu.source_tokens) == ("google/mt5-small", 512)
    assert (english.target_tokens, telugu.target_tokens, telugu.language) == (32, 64, "te")


def test_the_papers_recipe_is_the_english_default_but_for_three_settings():
    paper = settings_of(read_recipe("paper"))
    assert paper.for_language("en") == Settings(
        keyselect="separate", cross_entropy="sum", clip=0
    ).for_language("en")


@pytest.mark.parametrize("name", ["paper", "cpu"])
def test_a_recipe_has_a_run_for_every_system(name):
    base = settings_of(read_recipe(name))
    runs = [overridden(base, changes) for changes in read_runs(name).values()]
    assert {run.system for run in runs} == set(SYSTEMS)


def test_the_telugu_recipe_learns_each_reference_once_in_every_run():
    base = settings_of(read_recipe("telugu"))
    assert (base.checkpoint, base.language) == ("google/mt5-small", "te")
    for run in (overridden(base, changes) for changes in read_runs("telugu").values()):
        assert run.system == "t5-dsa" or run.clusters == 1


def test_an_unknown_recipe_gets_the_names():
    with pytest.raises(HeadselError, match=r"no recipe 'neural/cpu.toml'.*cpu, paper, telugu"):
        read_recipe("neural/cpu.toml")


def test_the_cpu_recipe_trains_and_scores_on_whole_parts():
    recipe = read_recipe("cpu")
    settings = settings_of(recipe)
    assert (settings.articles, settings.steps, settings.epochs) == (0, 0, 2)
    assert "limit" not in recipe


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"wmd_weight": 1.5}, "wmd_weight must be from 0 to 1"),
        ({"learning_rate": float("nan")}, "learning_rate must be at least 0"),
        ({"clusters": 0}, "clusters must be from 1"),
        ({"steps": 2.5}, "steps must be of type int"),
        ({"system": "gpt"}, "one of divhsk, t5-dsa"),
        ({"theme": 4}, r"r = 4.*n = 3"),
        ({"guide": "lm", "keyselect": "shared"}, "rival sources"),
        ({"guide": "lm", "system": "t5-dsa"}, "t5-dsa takes no keywords"),
    ],
)
def test_bad_settings_name_their_cause(options, message):
    with pytest.raises(HeadselError, match=message):
        Settings(**options)


def test_a_recipe_may_be_typed_like_options_and_saved_with_a_byte_order_mark(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("Batch-Size = 8\r\nwmd-weight = 0\r\n", encoding="utf-8-sig")
    assert read_recipe(path) == {"batch_size": 8, "wmd_weight": 0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wmd_wieght = 0", "did you mean wmd_weight"),
        ("steps = 2.5", "steps must be of type int"),
        ("steps: 2", "not valid TOML"),
        ("top_k = 1\ntop-k = 2", "given twice"),
    ],
)
def test_a_bad_recipe_names_its_fault(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(HeadselError, match=message):
        read_recipe(tmp_path / "bad.toml")


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2}', '{"format":1,"settings":{"x":1}}'])
def test_damaged_saved_settings_are_refused(tmp_path, text):
    (tmp_path / "headsel.json").write_text(text)
    with pytest.raises(HeadselError, match="no usable settings"):
        Settings.load(tmp_path)


def test_a_folder_of_format_1_keeps_its_settings(tmp_path):
    """As d537260 wrote it."""
    shutil.copy(Path(__file__).parent / "format-1.json", tmp_path / "headsel.json")
    expected = Settings(keyselect="shared", wmd_weight=0.1, short_theme="same").for_language("te")
    assert Settings.load(tmp_path) == expected
    assert (expected.cross_entropy, expected.clip, expected.related) == ("mean", 1, 0)


def test_a_folder_keeps_its_own_stop_list(tmp_path):
    Settings().for_language("kn").save(tmp_path)
    assert "ಮತ್ತು" in Settings.load(tmp_path).for_language("kn").stop_words
    early = '{"format": 3, "settings": {"language": "kn"}}'  # from before Kannada had one
    (tmp_path / "headsel.json").write_text(early)
    assert not Settings.load(tmp_path).for_language("kn").stop_words
