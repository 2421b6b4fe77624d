"""A saved model is the same model anywhere, and a failed save costs nothing."""

import json
import os
import subprocess
import sys
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from saved_files import edit_manifest

from headsel import Analyzer, HeadlineSelector, HeadselError, load_corpus
from headsel.scorers import LanguageModel, TfIdf, register_scorer
from headsel.scorers.registry import REGISTRY

SAMPLE = load_corpus("telugu-sample")
TRAIN, ARTICLES = SAMPLE.take(range(40)), SAMPLE.bodies[40:43]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")

IN_A_NEW_PROCESS = """
import json, sys
from headsel import HeadlineSelector
articles = json.load(sys.stdin)
print(ascii([HeadlineSelector.load(path).select(articles) for path in sys.argv[1:]]))
"""


def fitted(scorer="tfidf", analyzer=None, **options):
    return HeadlineSelector(scorer, analyzer, **options).fit(TRAIN.bodies, TRAIN.headlines)


@pytest.mark.slow
def test_a_new_process_gives_the_same_words_and_scores(tmp_path):
    unwanted = fitted().predict(ARTICLES)[0][:2]
    own_stop_list = fitted(analyzer=Analyzer(stop_words=unwanted))
    assert not set(unwanted) & set(own_stop_list.predict(ARTICLES)[0])
    selectors = [
        own_stop_list,
        *(fitted(name) for name in REGISTRY if name not in ("attention", "tagger")),
    ]
    paths = [tmp_path / f"{place}.headsel" for place in range(len(selectors))]
    for selector, path in zip(selectors, paths, strict=True):
        selector.save(path)

    command = [sys.executable, "-c", IN_A_NEW_PROCESS, *paths]
    printed = subprocess.check_output(command, input=json.dumps(ARTICLES), text=True)

    assert printed.strip() == ascii([selector.select(ARTICLES) for selector in selectors])


texts = st.lists(st.text(max_size=6) | st.sampled_from(["rains", "రైతులకు", "the"])).map(" ".join)


@pytest.mark.slow
@given(
    st.sampled_from(["lm", "nb"]),
    st.sampled_from([None, "te", "en", "ta"]),
    st.lists(st.tuples(texts, texts), max_size=4),
    st.none() | st.lists(texts, max_size=2),
    texts,
)
def test_any_text_survives(tmp_path_factory, scorer, language, pairs, stop_words, article):
    bodies, headlines = zip(("floodwaters", "floodwaters"), *pairs, strict=True)
    selector = HeadlineSelector(scorer, Analyzer(language, stop_words=stop_words))
    path = tmp_path_factory.getbasetemp() / "any-text.headsel"
    selector.fit(bodies, headlines).save(path)
    loaded, articles = HeadlineSelector.load(path), [article, *bodies]
    assert loaded.select(articles, explain=True) == selector.select(articles, explain=True)
    refusals = []
    for each in (selector, loaded):
        try:
            each.partial_fit(["hail " + article], ["hail"])
        except HeadselError as error:  # any text may well be in another language
            refusals.append(str(error))
    assert not refusals or (refusals[0] == refusals[1] and "in another" in refusals[0])
    assert loaded.select(articles, explain=True) == selector.select(articles, explain=True)


def test_settings_and_history_come_back(tmp_path):
    selector = fitted(LanguageModel(np.int64(2), alpha=np.float32(3)), k=np.int64(4))
    selector.save(str(tmp_path / "model"))
    loaded = HeadlineSelector.load(str(tmp_path / "model"))
    assert (loaded.k_, loaded.language_, loaded.n_articles_) == (4, "te", 40)
    assert (loaded.scorer.iterations, loaded.scorer.alpha) == (2, 3)
    assert loaded.scorer_.history_ == selector.scorer_.history_


@pytest.mark.parametrize("part", [{"stop_words": []}, {"stemmer": None}], ids=str)
def test_it_reads_by_the_stop_list_and_stemmer_in_its_file_and_not_by_ours(tmp_path, part):
    path, article = tmp_path / "model", ["The floods and the flood"]
    HeadlineSelector("lead", k=9).fit(["rain fell"], ["rain"]).save(path)
    assert HeadlineSelector.load(path).predict(article) == [["floods"]]
    edit_manifest(path, lambda manifest: manifest["preprocessing"].update(part), reseal=True)
    assert len(HeadlineSelector.load(path).predict(article)[0]) > 1


def test_numpy_opens_it_without_pickle(tmp_path):
    fitted().save(tmp_path / "model")
    with np.load(tmp_path / "model", allow_pickle=False) as members:
        assert json.loads(members["manifest.json"])["format_version"] == 3
        assert all(len(members[name]) for name in members)
        assert members["frequencies.df"].max() <= 40


@pytest.fixture
def old(tmp_path):
    """A model in the way of a save, which must be all that the folder holds afterwards."""
    path = tmp_path / "model.headsel"
    fitted("lead").save(path)
    before = path.read_bytes()
    yield path
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "step", ["numpy.lib.format.write_array", "os.fsync", "pathlib.Path.replace"]
)
@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(28, "No space left"), HeadselError)],
)
def test_an_interrupted_save_leaves_the_old_file_whole(old, monkeypatch, step, fault, raised):
    def fail(*arguments, **options):
        raise fault

    selector = fitted()
    monkeypatch.setattr(step, fail)
    with pytest.raises(raised):
        selector.save(old)


class Padded(TfIdf):
    def get_state(self):
        return super().get_state() | {"padding_": bytes(2**28)}


@pytest.mark.slow
def test_a_model_too_large_to_open_is_not_saved(old):
    if len(zlib.compress(bytes(2**24), 1)) > 2**24 / 220:
        pytest.skip("this zlib can't pack anything past the limit of 200 to 1")
    register_scorer("padded", Padded)
    with pytest.raises(HeadselError, match="the limit"):
        fitted(Padded()).save(old)


class Tweaked(TfIdf):
    def score(self, batch):
        return 2 * super().score(batch)


def test_a_user_s_own_scorer_is_refused(old):
    with pytest.raises(HeadselError, match=r"your own scorer \(Tweaked\).*holds no code"):
        fitted(Tweaked()).save(old)


def test_a_user_s_own_stemmer_is_refused(old):
    def first_four(word):
        return word[:4]

    with pytest.raises(HeadselError, match=r"your own stemmer \(first_four\).*holds no code"):
        fitted(analyzer=Analyzer(stemmer=first_four)).save(old)


@pytest.mark.parametrize("place", [".", "missing/model", "model.headsel/model"])
def test_a_place_that_cannot_be_written(old, place):
    with pytest.raises(HeadselError, match="cannot write"):
        fitted().save(old.parent / place)


@posix_only
def test_only_an_ordinary_file_is_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(HeadselError, match="not an ordinary file"):
        fitted().save(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


@posix_only
def test_a_link_and_permissions_outlive_a_save(tmp_path):
    real, link = tmp_path / "june.headsel", tmp_path / "current.headsel"
    real.touch(0o600)
    link.symlink_to(real)
    fitted().save(link)
    assert link.is_symlink()
    assert real.stat().st_mode & 0o777 == 0o600
    assert HeadlineSelector.load(real).n_articles_ == 40
