"""Fitted models that are kept under a name. They are the user's own: never pruned, and never overwritten."""
