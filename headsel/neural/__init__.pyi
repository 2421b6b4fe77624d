from .divhsk.generator import Headline as Headline
from .divhsk.generator import HeadlineGenerator as HeadlineGenerator
from .divhsk.keywords.keyselect import KeySelect as KeySelect
from .divhsk.keywords.picking import Keywords as Keywords
from .divhsk.settings import Settings as Settings
from .divhsk.training.run import train as train
from .judges import BartScore as BartScore
from .judges import BertScore as BertScore
