from pathlib import Path

from draftcast.modelling.checks.lexicon import Lexicon

SIGNALS = Lexicon(Path(__file__).with_name("signals.toml"))
