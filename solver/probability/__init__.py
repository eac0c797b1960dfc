"""Probability programs, solved exactly and derived as a textbook would."""
