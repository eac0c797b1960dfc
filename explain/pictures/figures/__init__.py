"""The kinds of figure. They know lengths and labels, and nothing of steps or languages."""
