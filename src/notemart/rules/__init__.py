"""Finds the cases that meet the study's rules."""
