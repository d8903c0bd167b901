"""Scores for cases, from models that never trained on them."""
