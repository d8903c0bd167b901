"""Hands the marts to their readers."""
