"""Inference over the facts of a story, after Lin et al. (2015). The rules are the .pl files here."""
