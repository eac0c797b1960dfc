"""Answers to questions about a solved problem."""
