"""Synthetic reports for a model to learn from. They describe no real patient."""
