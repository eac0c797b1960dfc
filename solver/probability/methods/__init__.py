"""The named methods of a textbook. Each either derives an event's chance step by step, or does not fit."""
