"""Everything that defines a system. Recipes, command options and saved models share these names."""

import json
import math
from dataclasses import InitVar, asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import Any, Self

from headsel import languages
from headsel.errors import HeadselError
from headsel.text.preprocessing import default_stop_words

GUIDE_FILE = "guide.headsel"
SETTINGS_FILE = "headsel.json"
MULTILINGUAL = "google/mt5-small"
PRECISIONS = "auto", "float32", "bfloat16"
_FORMAT = 3  # each adds settings to the one before
_EARLY_STOP_LISTS = "te", "ta", "en", "hi", "bn", "ml"  # for folders that hold none of their own


def _setting(default: Any, help: str, **limits: Any) -> Any:
    return field(default=default, metadata={"help": help, **limits})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """A system's keywords, training and decoding.

    The defaults are the paper's, but for `keyselect`, `cross_entropy` and `clip`.
    An empty name or a zero length stands for the default of the articles' language.

    >>> Settings().for_language("te").checkpoint
    'google/mt5-small'
    """

    system: str = _setting(
        "divhsk",
        "divhsk: keywords, CE and WMD. t5-dsa: CE on the first headline. "
        "t5-wmd: the same with WMD. t5-avg: mean CE over all headlines. "
        "mixd: a decoder for each headline. mixcs: experts choose the article's words. "
        "mokge: experts choose concepts from a graph.",
        choices=("divhsk", "t5-dsa", "t5-wmd", "t5-avg", "mixd", "mixcs", "mokge"),
    )
    checkpoint: str = _setting(
        "",
        "Sequence-to-sequence model, by name or folder "
        "(google-t5/t5-base for English, else google/mt5-small).",
    )
    language: str = _setting("", "Language code, for stop words and defaults (from the script).")
    prefix: str = _setting("", "Text that opens every input, such as 'summarize:'.")
    source_tokens: int = _setting(0, "Longest input (128 for English, else 512).", min=0)
    target_tokens: int = _setting(0, "Longest headline (32 for English, else 64).", min=0)

    clusters: int = _setting(3, "c: clusters of heads, and headlines per article.", min=1, max=64)
    per_head: int = _setting(10, "m: words taken from each head.", min=1)
    keywords: int = _setting(3, "n: keywords per cluster, the theme included.", min=1)
    theme: int = _setting(2, "r: theme keywords, which all clusters share.", min=0)
    short_theme: str = _setting(
        "clusters",
        "With too few common words, each cluster takes more of its own, or all take the same.",
        choices=("clusters", "same"),
    )
    encoder: str = _setting("", "Model that KeySelect reads attention from (the checkpoint).")
    keyselect: str = _setting(
        "frozen",
        "frozen: a fixed encoder picks the keywords. "
        "shared: the generator's own does, at each step. "
        "learned: the same, and each cluster's heads learn to attend to its reference's words. "
        "separate: an encoder of its own learns that, along with the generator, as in the paper.",
        choices=("frozen", "shared", "learned", "separate"),
    )
    guide: str = _setting(
        "", "Take keywords from a headsel model instead: its file, or a scorer to fit (ranker)."
    )
    guide_folds: int = _setting(5, "Folds for fitting a scorer given as the guide.", min=2)
    graph: str = _setting("", "A knowledge graph, as ConceptNet's CSV or plain triples.")
    related: int = _setting(0, "Words from the graph that divhsk adds for each keyword.", min=0)
    expert_words: int = _setting(5, "Words that an expert of mixcs or mokge chooses.", min=1)

    wmd_weight: float = _setting(0.5, "λ in (1 − λ) CE + λ WMD; 0 turns WMD off.", min=0, max=1)
    cross_entropy: str = _setting(
        "mean", "Over a headline's tokens; the paper sums.", choices=("mean", "sum")
    )
    clip: float = _setting(1.0, "The gradient's greatest norm; 0, as in the paper, is none.", min=0)
    dropout: str = _setting("on", "off is quicker, and suits a short run.", choices=("on", "off"))
    learning_rate: float = _setting(1e-4, "Adam's learning rate.", min=0)
    schedule: str = _setting(
        "constant", "How the learning rate moves.", choices=("constant", "linear", "cosine")
    )
    batch_size: int = _setting(32, "Articles per batch on each device.", min=1)
    accumulate: int = _setting(1, "Batches per step, to fit a small memory.", min=1)
    articles: int = _setting(0, "Train on only the first so many articles (all).", min=0)
    epochs: int = _setting(20, "Passes over the training articles.", min=1)
    steps: int = _setting(0, "Train for this many steps instead of --epochs.", min=0)
    save_steps: int = _setting(0, "Steps between validations and checkpoints (an epoch).", min=0)
    seed: int = _setting(0, "Seed of every random choice.", min=0, max=2**32 - 1)

    beams: int = _setting(
        0, "Search this many beams, and at least c, instead of sampling (none).", min=0, max=256
    )
    top_k: int = _setting(50, "Sample among this many likeliest tokens; 1 is greedy.", min=1)
    top_p: float = _setting(0.95, "Of those, keep the likeliest up to this mass.", min=0, max=1)
    temperature: float = _setting(1.0, "Below 1, likely tokens gain.", min=0.01)
    generate_batch_size: int = _setting(48, "Headlines written at once.", min=1)

    stop_list: InitVar[frozenset[str] | None] = None  # a saved folder's own; no option sets it

    def __post_init__(self, stop_list: frozenset[str] | None) -> None:
        object.__setattr__(self, "stop_list", stop_list)  # so that `replace` keeps it
        for setting in fields(self):
            _check(setting.name, getattr(self, setting.name), setting.default, **setting.metadata)
        if self.language:
            object.__setattr__(self, "language", languages.language_code(self.language))
        if self.theme > self.keywords:
            raise HeadselError(
                f"theme (r = {self.theme}) is part of keywords (n = {self.keywords}), "
                "so it cannot be larger"
            )
        sources = {
            "guide": self.guide,
            "encoder": self.encoder,
            f"keyselect={self.keyselect}": self.keyselect != "frozen",
        }
        chosen = [name for name, value in sources.items() if value]
        if len(chosen) > 1:
            raise HeadselError(f"{' and '.join(chosen)} are rival sources of keywords: give one")
        if (own := chosen + ["related"] * bool(self.related)) and self.system != "divhsk":
            raise HeadselError(
                f"{self.system} takes no keywords from KeySelect: {own[0]} needs system divhsk"
            )

    @property
    def stop_words(self) -> frozenset[str]:
        """A saved folder's, which no change to the language reaches, or else the language's."""
        saved: frozenset[str] | None = vars(self)["stop_list"]
        return default_stop_words(self.language) if saved is None else saved

    @property
    def needs_graph(self) -> bool:
        return self.system == "mokge" or bool(self.related)

    def for_language(self, language: str) -> Self:
        """Fill what was left to the language. A language already set is kept."""
        english = languages.language(self.language or language).english_models
        return replace(
            self,
            language=self.language or language,
            checkpoint=self.checkpoint or ("google-t5/t5-base" if english else MULTILINGUAL),
            source_tokens=self.source_tokens or (128 if english else 512),
            target_tokens=self.target_tokens or (32 if english else 64),
        )

    def save(self, folder: Path) -> None:
        record = {
            "format": _FORMAT,
            "settings": asdict(self),
            "stop_words": sorted(self.stop_words),
        }
        (folder / SETTINGS_FILE).write_text(json.dumps(record, indent=2) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        path = folder / SETTINGS_FILE
        try:
            record = json.loads(path.read_bytes())
            if record["format"] not in range(1, _FORMAT + 1):
                raise ValueError(f"format {record['format']!r} needs a newer headsel")
            settings = cls(**{"short_theme": "same"} | record["settings"])  # as before format 3
            if "stop_words" not in record and settings.language in _EARLY_STOP_LISTS:
                return settings
            return replace(settings, stop_list=frozenset(record.get("stop_words", ())))
        except (ValueError, KeyError, TypeError) as error:
            raise HeadselError(f"{path} holds no usable settings: {error}") from error


def _check(
    name: str,
    value: Any,
    default: Any,
    help: str,
    choices: tuple[str, ...] = (),
    min: float = -math.inf,
    max: float = math.inf,
) -> None:
    kinds = (int, float) if isinstance(default, float) else type(default)
    if isinstance(value, bool) or not isinstance(value, kinds):
        raise HeadselError(f"{name} must be of type {type(default).__name__}, not {value!r}")
    if choices and value not in choices:
        raise HeadselError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    if isinstance(value, int | float) and not (min <= value <= max and value != math.inf):
        allowed = f"at least {min}" if max == math.inf else f"from {min} to {max}"
        raise HeadselError(f"{name} must be {allowed}, not {value}")
