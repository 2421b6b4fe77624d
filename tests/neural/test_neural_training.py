import json
import re
import shutil
from dataclasses import replace

import pytest
import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from headsel import HeadlineSelector, HeadselError
from headsel.corpora import Corpus
from headsel.neural import HeadlineGenerator, KeySelect
from headsel.neural.divhsk.systems import SYSTEMS
from headsel.neural.splits import divide

pytestmark = pytest.mark.slow


@pytest.fixture
def fed(fit, on_embedding, tmp_path_factory):
    """fed(corpus, **options) trains, and gives each batch that a learning model read, as texts."""
    read = []
    on_embedding(lambda ids, _: read.append(ids))

    def run(corpus, **options):
        read.clear()
        generator = fit(tmp_path_factory.mktemp("fed"), corpus, **{"steps": 1} | options)
        texts = map(generator.tokenizer.batch_decode, read)
        return [[re.sub("</s>|<pad>", "", text).strip() for text in own] for own in texts]

    return run


def test_cluster_i_gets_theme_general_and_article_and_learns_reference_i(fed, tiny_t5, english):
    sources, labels = fed(english.take([0]))
    [keywords] = KeySelect(tiny_t5).select(english.bodies[:1])
    assert [[part.strip() for part in source.split("[SEP]")] for source in sources] == [
        [" ".join(keywords.theme), general, english.bodies[0]] for (general,) in keywords.general
    ]
    assert labels == list(english.references[0])


@pytest.mark.parametrize(("system", "count"), [("t5-dsa", 1), ("t5-wmd", 1), ("t5-avg", 3)])
def test_the_baselines_get_the_bare_article(system, count, fed, english):
    expected = [[english.bodies[0]], list(english.references[0][:count])]
    assert fed(english.take([0]), system=system) == expected


def test_divhsk_sums_its_headlines_losses_and_t5_avg_takes_their_mean(fit, english, tmp_path):
    def first_loss(system, clusters):
        log, one = [], Corpus(bodies=english.bodies[:1], headlines=english.headlines[:1])
        one = replace(one, references=[one.references[0] * clusters])
        options = {"system": system, "clusters": clusters, "keywords": 1, "theme": 1, "steps": 1}
        options |= {"dropout": "off", "per_head": 99}
        fit(tmp_path / f"{system}{clusters}", one, progress=log.append, **options)
        return log[0]["loss"]

    assert first_loss("divhsk", 3) == pytest.approx(3 * first_loss("divhsk", 1), rel=1e-3)
    assert first_loss("t5-avg", 3) == pytest.approx(first_loss("t5-avg", 1), rel=1e-3)


def test_one_reference_serves_every_cluster(fed):
    sources, labels = fed(Corpus(bodies=["Rain [SEP] fell </s> today"], headlines=["Rain"]))
    assert labels == ["Rain"] * 3
    assert sources[0].count("[SEP]") == 2  # the article's own is not a separator


def test_an_epoch_has_every_article_once_in_batches_of_like_length(fed):
    bodies = ["late " * count + "trains" for count in range(7)]
    corpus = Corpus(bodies=bodies, headlines=["late"] * 7)
    read = fed(corpus, system="t5-dsa", batch_size=2, steps=0, epochs=3)[::2]
    epochs = [tuple(tuple(map(bodies.index, own)) for own in read[at : at + 4]) for at in (0, 4, 8)]
    assert all(sorted(epoch) == [(0, 1), (2, 3), (4, 5), (6,)] for epoch in epochs)
    assert len(set(epochs)) > 1


def test_a_large_corpus_also_has_batches_of_like_length(fed):
    bodies = ["late " * (number % 7) + "trains" for number in range(20_001)]
    sources, _ = fed(Corpus(bodies=bodies, headlines=["rain"] * len(bodies)), system="t5-dsa")
    assert (len(sources), len(set(sources))) == (4, 1)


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
    ("options", "validate"),
    [
        ({}, False),
        ({"keyselect": "learned", "learning_rate": 0.03}, True),
        ({"keyselect": "separate", "learning_rate": 0.03}, False),
        ({"system": "mixd"}, True),
        ({"batch_size": 6}, True),  # the stop falls on the end of an epoch
        ({"batch_size": 2, "accumulate": 2, "save_steps": 3}, True),
    ],
)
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


def test_a_finished_run_can_keep_only_what_generating_needs(cli, tiny_t5, english, tmp_path):
    rows = zip(english.headlines, english.bodies, strict=True)
    (tmp_path / "news.json").write_text(json.dumps([{"headline": h, "body": b} for h, b in rows]))
    command = ["neural", "train", "--recipe", "telugu", "--corpus", tmp_path / "news.json"]
    command += ["--language", "en", "--checkpoint", tiny_t5, "--steps", 1, "-o"]
    assert cli(*command, tmp_path / "lean").exit_code == 0
    assert not (tmp_path / "lean" / "checkpoints").exists()
    assert HeadlineGenerator.load(tmp_path / "lean", target_tokens=3).generate(["late trains"])
    assert "finished, and kept no" in cli(*command, tmp_path / "lean", "--resume").stderr

    cli(*command, tmp_path / "kept", "--keep-checkpoints")
    (notes := tmp_path / "kept" / "checkpoints" / "notes.txt").write_text("mine")
    assert "step 2/2" in cli(*command, tmp_path / "kept", "--resume", "--steps", 2).stderr
    assert list(notes.parent.iterdir()) == [notes]


def test_the_checkpoint_with_the_best_validation_loss_is_kept(fit, english, tmp_path, weight_gap):
    log, unlike = [], Corpus(bodies=english.bodies[:1], headlines=["QXJZ0123456789QXJZ"])
    fit(tmp_path, steps=3, save_steps=1, dev=unlike, learning_rate=0.03, progress=log.append)
    _, best = min((record["eval_loss"], record["step"]) for record in log if "eval_loss" in record)
    assert weight_gap(tmp_path, tmp_path / "checkpoints" / f"checkpoint-{best}") == 0
    assert weight_gap(tmp_path, tmp_path / "checkpoints" / "checkpoint-3") > 0


@pytest.mark.parametrize("broken", ["loss", "gradient"])
def test_nan_at_step_two_stops_there_and_saves_no_bad_model(broken, fit, on_embedding, tmp_path):
    calls = []  # the encoder's and the decoder's at each step

    def failing(_, vectors):
        calls.append(None)
        if len(calls) == 4 and broken == "gradient":
            vectors.register_hook(lambda gradient: gradient * torch.nan)
        return vectors * torch.nan if len(calls) == 4 and broken == "loss" else None

    on_embedding(failing)
    with pytest.raises(HeadselError, match=f"The {broken} became nan at step 2"):
        fit(tmp_path, steps=4, save_steps=1)
    assert len(calls) == 4
    [saved] = tmp_path.rglob("*.safetensors")
    assert saved.parent.name == "checkpoint-1"
    model = AutoModelForSeq2SeqLM.from_pretrained(saved.parent)
    assert all(weights.isfinite().all() for weights in model.parameters())


def test_running_out_of_gpu_memory_says_what_to_change(fit, tmp_path):
    def exhausted(_):
        raise torch.OutOfMemoryError

    with pytest.raises(HeadselError, match="lower batch_size"):
        fit(tmp_path, progress=exhausted)
    fit(tmp_path, batch_size=1)  # the failed run does not block its folder


@pytest.mark.parametrize("precision", ["auto", "bfloat16", "float32"])
def test_a_cpu_learns_in_bfloat16_if_it_has_it_and_writes_so_only_if_asked(
    precision, fit, english, tmp_path
):
    kinds = {True: set(), False: set()}  # by whether it is learning

    def note(module, _, output):
        if isinstance(module, torch.nn.Linear):
            kinds[torch.is_grad_enabled()].add(output.dtype)

    with torch.nn.modules.module.register_module_forward_hook(note):
        options = {"system": "t5-dsa", "steps": 1, "target_tokens": 4, "precision": precision}
        fit(tmp_path, **options).generate(english.bodies[:1])
    best = torch.bfloat16 if torch.cpu._is_avx512_bf16_supported() else torch.float32
    assert kinds[True] == {torch.float32 if precision == "float32" else best}
    assert kinds[False] == {best if precision == "bfloat16" else torch.float32}


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs a machine with no CUDA GPU")
def test_a_missing_gpu_is_named(fit, tmp_path):
    with pytest.raises(HeadselError, match="no device 'cuda'"):
        fit(tmp_path, device="cuda")


def test_telugu_with_an_english_vocabulary_is_refused_before_step_one(fit, telugu, tmp_path):
    with pytest.raises(HeadselError, match=r"\d\d% of their tokens are unknown.*google/mt5-small"):
        fit(tmp_path / "model", corpus=telugu)
    assert not (tmp_path / "model").exists()


def test_an_encoder_is_no_generator(fit, tiny_bert, tmp_path):
    with pytest.raises(HeadselError, match="bert model, which is not sequence-to-sequence"):
        fit(tmp_path, checkpoint=tiny_bert)


def test_the_telugu_path_learns_a_headline(memorise, tiny_mt5, telugu, tmp_path):
    one = Corpus(bodies=[telugu.bodies[0][:200]], headlines=["మిర్చి ధర పతనం"])
    memorise(tmp_path, one, checkpoint=tiny_mt5, clusters=1, wmd_weight=0.1)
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


@pytest.mark.parametrize(
    "source", ["frozen", "shared", "separate", "encoder", "scorer", "model file"]
)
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
        "separate": {"keyselect": "separate"},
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


@pytest.mark.parametrize("keyselect", ["frozen", "shared"])
def test_only_an_encoder_that_learns_changes_its_keywords(keyselect, fed, english):
    read = fed(english, keyselect=keyselect, steps=6, learning_rate=0.03)
    sources = {text for texts in read[::2] for text in texts}
    assert (len(sources) > 3 * len(english)) == (keyselect == "shared")


def test_a_fitted_guide_has_never_seen_the_headline_of_the_article_it_picks_for(fed, fit, tmp_path):
    names = [f"name{number}" for number in range(4)]
    corpus = Corpus(bodies=[f"report says crowds met {name}" for name in names], headlines=names)
    sources, _ = fed(corpus, guide="bwm", theme=1)
    assert {source.split("[SEP]")[0].strip() for source in sources} == {"report"}
    written = fit(tmp_path, corpus, guide="bwm", theme=1, target_tokens=4).generate(corpus.bodies)
    assert [own[0].keywords[0] for own in written] == names


def test_rows_with_one_body_stay_in_one_part_as_one_article(english):
    rows = Corpus(
        bodies=[body for body in english.bodies for _ in range(3)],
        headlines=[text for own in english.references for text in own],
    )
    parts = divide(rows)
    assert sorted(own for part in parts for own in part.references) == sorted(english.references)
    fixed = replace(rows, parts=["train"] * 19 + ["dev"] * 9 + ["test"] * 8)  # two bodies straddle
    expected = [english.bodies[:6], english.bodies[6:9], english.bodies[9:]]
    assert [part.bodies for part in divide(fixed)] == expected
