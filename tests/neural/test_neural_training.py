import json
import re
import shutil
from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from headsel import HeadlineSelector, HeadselError
from headsel.corpora import Corpus
from headsel.neural import HeadlineGenerator, KeySelect, Settings, _step, _trainer
from headsel.neural.backbone.devices import pick_device
from headsel.neural.backbone.pretrained import load_seq2seq
from headsel.neural.divhsk.generator import uses_bfloat16
from headsel.neural.divhsk.inputs import Inputs
from headsel.neural.divhsk.keywords.guide import Guide
from headsel.neural.divhsk.keywords.keyselect import AttentionKeywords
from headsel.neural.divhsk.systems import SYSTEMS
from headsel.neural.divhsk.tokenizer import fit_tokenizer
from headsel.neural.divhsk.training.examples import Examples
from headsel.neural.splits import divide


def batch_of(name, corpus, **options):
    """The first article's inputs, targets and weights, as text and numbers."""
    settings = Settings(checkpoint=name, **options).for_language("en")
    model, tokenizer = load_seq2seq(name)
    fit_tokenizer(model, tokenizer, "en", [], separator=True)
    system = SYSTEMS[settings.system](model, tokenizer, settings)
    examples = Examples(
        corpus.bodies, corpus.references, Inputs(model, tokenizer, settings), system
    )
    examples.pick_keywords([0])
    batch = examples.batch([0])
    batch["input_ids"] = batch["input_ids"][batch["sources"]]
    texts = [
        [re.sub("</s>|<pad>", "", tokenizer.decode(row.clamp(min=0))).strip() for row in batch[key]]
        for key in ("input_ids", "labels")
    ]
    return *texts, batch["weights"].tolist()


def test_cluster_i_gets_theme_general_and_article_and_learns_reference_i(tiny_t5, english):
    sources, labels, weights = batch_of(tiny_t5, english)
    [keywords] = KeySelect(tiny_t5).select(english.bodies[:1])
    assert [[part.strip() for part in source.split("[SEP]")] for source in sources] == [
        [" ".join(keywords.theme), general, english.bodies[0]] for (general,) in keywords.general
    ]
    assert (labels, weights) == (list(english.references[0]), [1, 1, 1])


def test_the_baselines_get_the_bare_article(tiny_t5, english):
    body, references = english.bodies[0], list(english.references[0])
    for system in ("t5-dsa", "t5-wmd"):
        assert batch_of(tiny_t5, english, system=system) == ([body], references[:1], [1])
    thirds = pytest.approx([1 / 3] * 3)
    assert batch_of(tiny_t5, english, system="t5-avg") == ([body] * 3, references, thirds)


def test_one_reference_serves_every_cluster(tiny_t5):
    corpus = Corpus(bodies=["Rain [SEP] fell </s> today"], headlines=["Rain"])
    sources, labels, _ = batch_of(tiny_t5, corpus)
    assert labels == ["Rain"] * 3
    assert sources[0].count("[SEP]") == 2  # the article's own is not a separator


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_system_learns_and_writes_the_same_from_its_folder(
    system, fit, english, graph, tmp_path
):
    log, options = [], {"system": system, "graph": str(graph), "target_tokens": 16}
    trained = fit(tmp_path, steps=9, dev=english.take([0, 5]), progress=log.append, **options)
    graph.unlink()
    bodies = [*english.bodies[:2], "the"]
    assert HeadlineGenerator.load(tmp_path, device="cpu").generate(bodies) == trained.generate(
        bodies
    )
    losses = [record["eval_loss"] for record in log if "eval_loss" in record]
    assert len(losses) == 3
    assert losses[-1] < 0.9 * losses[0]


def test_wmd_changes_what_is_learned_and_weight_zero_turns_it_off(fit, tmp_path, weight_gap):
    fit(tmp_path / "plain", system="t5-dsa")
    fit(tmp_path / "off", system="t5-wmd", wmd_weight=0)
    fit(tmp_path / "on", system="t5-wmd", wmd_weight=1)
    fit(tmp_path / "still", system="t5-dsa", learning_rate=0)
    assert weight_gap(tmp_path / "plain", tmp_path / "off") == 0
    assert weight_gap(tmp_path / "plain", tmp_path / "on") > 1e-3
    assert weight_gap(tmp_path / "still", tmp_path / "on") > 1e-3


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"keyselect": "learned", "learning_rate": 0.03},
        {"system": "mixd"},
        {"batch_size": 6},  # the stop falls on the end of an epoch
        {"batch_size": 2, "accumulate": 2, "save_steps": 3},
    ],
)
@pytest.mark.parametrize("validate", [False, True])
def test_two_steps_resume_and_two_more_equal_four(
    options, validate, fit, english, tmp_path, weight_gap
):
    options = options | {"dev": english.take([0, 1]) if validate else None}
    fit(tmp_path / "straight", steps=4, **options)
    fit(tmp_path / "resumed", steps=2, **options)
    assert weight_gap(tmp_path / "straight", tmp_path / "resumed") > 0
    fit(tmp_path / "resumed", steps=4, resume=True, **options)
    assert weight_gap(tmp_path / "straight", tmp_path / "resumed") == 0


@pytest.mark.parametrize("length", [{"steps": 2}, {"steps": 0, "epochs": 1}])
def test_resuming_a_finished_run_only_saves_it_again(length, fit, tmp_path, weight_gap):
    length = length | {"system": "mixcs"}  # which has weights of its own
    fit(tmp_path / "once", **length)
    shutil.copytree(tmp_path / "once" / "checkpoints", tmp_path / "twice" / "checkpoints")
    fit(tmp_path / "twice", resume=True, **length)
    assert weight_gap(tmp_path / "once", tmp_path / "twice") == 0


def test_a_folder_is_neither_overwritten_nor_resumed_as_another_run(fit, english, tmp_path):
    with pytest.raises(HeadselError, match="no checkpoint to resume"):
        fit(tmp_path, resume=True)
    fit(tmp_path)
    saved = (tmp_path / "model.safetensors").read_bytes()
    with pytest.raises(HeadselError, match="is in use"):
        fit(tmp_path)
    with pytest.raises(HeadselError, match="another wmd_weight, corpus"):
        fit(tmp_path, corpus=english.take(range(8)), wmd_weight=0.1, steps=4, resume=True)
    (tmp_path / "checkpoints" / "checkpoint-3").mkdir()
    with pytest.raises(HeadselError, match="checkpoint-3 was cut off"):
        fit(tmp_path, steps=4, resume=True)
    assert (tmp_path / "model.safetensors").read_bytes() == saved


def test_the_checkpoint_with_the_best_validation_loss_is_kept(
    fit, english, tmp_path, monkeypatch, weight_gap
):
    real, penalties = _step.headline_losses, iter([50, 0, 50])

    def worse_at_first_and_last(states, *rest, **options):
        return real(states, *rest, **options) + (0 if states.requires_grad else next(penalties))

    monkeypatch.setattr(_step, "headline_losses", worse_at_first_and_last)
    fit(tmp_path, steps=3, save_steps=1, dev=english.take([0]))
    assert weight_gap(tmp_path, tmp_path / "checkpoints" / "checkpoint-2") == 0
    assert weight_gap(tmp_path, tmp_path / "checkpoints" / "checkpoint-3") > 0


@pytest.mark.parametrize("broken", ["loss", "gradient"])
def test_nan_at_step_two_stops_there_and_saves_no_bad_model(broken, fit, tmp_path, monkeypatch):
    real, calls = _step.headline_losses, []

    def failing(states, *rest, **options):
        calls.append(None)
        if len(calls) == 2 and broken == "loss":
            states = states * torch.nan
        elif len(calls) == 2:
            states.register_hook(lambda gradient: gradient * torch.nan)
        return real(states, *rest, **options)

    monkeypatch.setattr(_step, "headline_losses", failing)
    with pytest.raises(HeadselError, match=f"The {broken} became nan at step 2"):
        fit(tmp_path, steps=4, save_steps=1)
    assert len(calls) == 2
    [saved] = tmp_path.rglob("*.safetensors")
    assert saved.parent.name == "checkpoint-1"
    model = AutoModelForSeq2SeqLM.from_pretrained(saved.parent)
    assert all(weights.isfinite().all() for weights in model.parameters())


def test_running_out_of_gpu_memory_says_what_to_change(fit, tmp_path, monkeypatch):
    def exhausted(*_, **options):
        raise torch.OutOfMemoryError

    monkeypatch.setattr(_step, "headline_losses", exhausted)
    with pytest.raises(HeadselError, match="lower batch_size"):
        fit(tmp_path)
    monkeypatch.undo()
    fit(tmp_path, batch_size=1)  # the failed run does not block its folder


@pytest.mark.parametrize("native", [True, False])
def test_a_gpu_runs_bfloat16_or_float32_and_the_cpu_float32(native, monkeypatch, trained):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(
        torch.cuda, "is_bf16_supported", lambda including_emulation: native or including_emulation
    )
    assert uses_bfloat16(pick_device("auto"), "auto") == native
    assert not uses_bfloat16(pick_device("auto"), "float32")
    assert not uses_bfloat16(pick_device("cpu"), "auto")
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: native)
    assert uses_bfloat16(pick_device("cpu"), "bfloat16") == native
    monkeypatch.undo()
    arguments = _trainer.training_arguments(Settings(), trained, torch.device("cpu"), False, False)
    assert (arguments.fp16, arguments.bf16, arguments.mixed_precision) == (False, False, "no")


def test_a_missing_gpu_is_named(monkeypatch):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    with pytest.raises(HeadselError, match="no device 'cuda'"):
        pick_device("cuda")


def test_telugu_with_an_english_vocabulary_is_refused_before_step_one(fit, telugu, tmp_path):
    with pytest.raises(HeadselError, match=r"\d\d% of their tokens are unknown.*google/mt5-small"):
        fit(tmp_path / "model", corpus=telugu)
    assert not (tmp_path / "model").exists()


def test_an_encoder_is_no_generator(fit, tiny_bert, tmp_path):
    with pytest.raises(HeadselError, match="bert model, which is not sequence-to-sequence"):
        fit(tmp_path, checkpoint=tiny_bert)


def test_the_telugu_path_learns_a_headline(fit, tiny_mt5, telugu, tmp_path):
    one = Corpus(bodies=[telugu.bodies[0][:200]], headlines=["మిర్చి ధర పతనం"])
    # A falling learning rate, so that the result does not hang on one lucky last step.
    schedule = {"steps": 150, "save_steps": 150, "learning_rate": 0.01, "schedule": "linear"}
    fit(tmp_path, one, checkpoint=tiny_mt5, clusters=1, wmd_weight=0.1, **schedule)
    generator = HeadlineGenerator.load(tmp_path, top_k=1)
    settings = generator.settings
    assert (settings.language, settings.source_tokens, settings.target_tokens) == ("te", 512, 64)
    [[headline]] = generator.generate(one.bodies)
    assert headline.text == one.headlines[0]
    assert all(word in one.bodies[0] for word in headline.keywords)


def test_cut_articles_and_headlines_are_counted(fit, english, tmp_path, caplog):
    corpus = Corpus(
        bodies=[english.bodies[0] * 9, *english.bodies[1:4]],
        headlines=[*english.headlines[:2], "late " * 40, "late " * 50],
    )
    fit(tmp_path, corpus, system="t5-dsa")
    assert caplog.text.count("1 of 4 articles were cut to fit 128 tokens") == 1
    assert "2 of 4 headlines were cut to fit 32 tokens" in caplog.text


def test_the_saved_folder_is_a_standard_one_with_our_settings(trained):
    model = AutoModelForSeq2SeqLM.from_pretrained(trained)
    tokenizer = AutoTokenizer.from_pretrained(trained)
    batch = tokenizer("floods [SEP] mayor [SEP] Schools closed", return_tensors="pt")
    assert batch.tokens().count("[SEP]") == 2
    assert model.generate(**batch, max_new_tokens=3, min_new_tokens=3).shape == (1, 4)
    assert json.loads((trained / "headsel.json").read_text())["settings"]["system"] == "divhsk"


@pytest.mark.parametrize("source", ["frozen", "shared", "encoder", "scorer", "model file"])
def test_a_moved_folder_writes_what_the_trained_model_did(
    source, fit, english, tiny_t5, tiny_bert, tmp_path
):
    given = tmp_path / "given"
    shutil.copytree(tiny_t5, given / "t5")
    shutil.copytree(tiny_bert, given / "bert")
    HeadlineSelector("tfidf").fit(english.bodies, english.headlines).save(given / "model")
    options = {
        "frozen": {},
        "shared": {"keyselect": "shared"},
        "encoder": {"encoder": str(given / "bert")},
        "scorer": {"guide": "lm"},
        "model file": {"guide": str(given / "model")},
    }[source]
    bodies = [
        *english.bodies[:2],
        "Farmers in Nellore want trains as storms spread and close roads",
    ]
    generator = fit(tmp_path / "out", checkpoint=str(given / "t5"), target_tokens=8, **options)
    shutil.rmtree(given)
    (tmp_path / "out").rename(tmp_path / "moved")
    expected = generator.generate(bodies)
    assert HeadlineGenerator.load(tmp_path / "moved", device="cpu").generate(bodies) == expected
    assert [len(headline.keywords) for headline in expected[2]] == [3, 3, 3]


@pytest.mark.parametrize(("keyselect", "rounds"), [("frozen", 1), ("shared", 3)])
def test_only_a_shared_keyselect_picks_again_each_epoch(
    keyselect, rounds, fit, english, tmp_path, monkeypatch
):
    real, picks = AttentionKeywords.select, []

    def recording(self, bodies):
        found = real(self, bodies)
        picks.extend(zip(bodies, found, strict=True))
        return found

    monkeypatch.setattr(AttentionKeywords, "select", recording)
    fit(tmp_path, keyselect=keyselect, steps=0, epochs=3, learning_rate=0.03)
    assert len(picks) == rounds * len(english)
    assert (len(set(picks)) > len(english)) == (keyselect == "shared")


def test_a_fitted_guide_has_never_seen_the_headline_of_the_article_it_picks_for():
    names = [f"name{number}" for number in range(12)]
    bodies = [f"report says crowds met {name}" for name in names]
    settings = Settings(guide="bwm", language="en", theme=1)
    guide, keywords = Guide.for_training(settings, bodies, names)
    assert [found.theme for found in keywords] == [("report",)] * 12
    assert [found.theme for found in guide.select(bodies)] == [(name,) for name in names]


def test_training_uses_the_guides_held_out_keywords(fit, tmp_path, monkeypatch):
    names = [f"name{number}" for number in range(4)]
    corpus = Corpus(bodies=[f"report says crowds met {name}" for name in names], headlines=names)
    real, themes = Inputs.texts, set()

    def recording(self, body, keywords):
        themes.add(keywords.theme)
        return real(self, body, keywords)

    monkeypatch.setattr(Inputs, "texts", recording)
    fit(tmp_path, corpus, guide="bwm", theme=1)
    assert themes == {("report",)}


def test_rows_with_one_body_stay_in_one_part_as_one_article(english):
    rows = Corpus(
        bodies=[body for body in english.bodies for _ in range(3)],
        headlines=[text for own in english.references for text in own],
    )
    parts = divide(rows).values()
    assert sorted(own for part in parts for own in part.references) == sorted(english.references)
    fixed = replace(rows, parts=["train", "dev", "test"] * 12)
    assert [len(part) for part in divide(fixed).values()] == [12, 12, 12]
