"""Where the weights are, and the sizes of their tables. Spare rows let new entries join a run in progress."""

from pathlib import Path

WEIGHTS = Path(__file__).parent / "weights"

SYMBOLS = 384
NOTES = 64
FEATURES = 128
CONTEXTS = SYMBOLS + 64
POSITIONS = 512
LONGEST_PROGRAM = 96

FEATURE_KINDS = 5  # rows of the feature table that each piece adds up
CONTEXT_KINDS = 4  # rows of the context table that each step adds up
