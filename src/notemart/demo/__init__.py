"""Synthetic data for the demo study. It describes no real person."""
