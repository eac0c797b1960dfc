"""What a typed message means: its intent, found by likeness to examples, and the things that it names."""

from dialogue.intents.meaning import LAST_STEP, Intent, Meaning
from dialogue.intents.recognition import meaning_of, terms_in

__all__ = ["LAST_STEP", "Intent", "Meaning", "meaning_of", "terms_in"]
