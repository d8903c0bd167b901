"""The tables that describe a study in a paper: its cases, its predictors and its size."""
