"""Turns the user's files into the standard inputs."""
