"""Clusters of cases with similar text."""
