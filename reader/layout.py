"""The sizes of the network's tables. Each has spare rows, so new entries can join a run in progress."""

SYMBOLS = 384
NOTES = 64
FEATURES = 128
CONTEXTS = SYMBOLS + 64
POSITIONS = 512
LONGEST_PROGRAM = 96

FEATURE_KINDS = 5  # rows of the feature table that each piece adds up
CONTEXT_KINDS = 4  # rows of the context table that each step adds up
