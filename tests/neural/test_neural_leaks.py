import shutil

from headsel.experiment import compare_generators
from headsel.generation import make_generator
from headsel.neural.divhsk.seen import SEEN_FILE, record_seen, seen_by_model


def test_a_folder_knows_its_training_articles_or_says_that_it_cannot_tell(
    trained, english, tmp_path
):
    older = shutil.copytree(trained, tmp_path / "older", ignore=shutil.ignore_patterns(SEEN_FILE))
    folders = {"new": trained, "older": older}
    articles = english.take([0, 1])
    result = compare_generators(
        {name: make_generator("neural", model=path) for name, path in folders.items()}, articles
    )
    new, old = (row["seen"] for row in result.to_dict()["rows"])
    assert (new["training"], old) == (articles.ids, {"training": None})
    assert "Leak in new: it was trained on 2 of these 2 articles" in result.render()
    assert "Can't tell whether older has seen" in result.render()


def test_a_run_inherits_what_its_checkpoint_saw(tmp_path):
    first, second, third = folders = [tmp_path / name for name in "abc"]
    for folder in folders:
        folder.mkdir()
    record_seen(first, tmp_path / "hub-name", ["Rain fell."], ["Wind blew."])
    record_seen(second, first, ["Snow fell."], [])
    seen = seen_by_model(second, ["rain fell", "Snow fell.", "Wind blew.", "Hail."])
    assert seen["training"].tolist() == [True, True, False, False]
    assert seen["validation"].tolist() == [False, False, True, False]

    (first / "headsel.json").touch()
    (first / SEEN_FILE).write_bytes(b"damaged")
    record_seen(third, first, ["Snow fell."], [])
    assert seen_by_model(third, ["Snow fell."]) == {"training": None}
