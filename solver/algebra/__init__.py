"""Equations and systems: `solve(asked, equation, ...)`."""
