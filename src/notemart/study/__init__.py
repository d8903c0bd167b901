"""The study file: its schema, its validation, and the settings that a build passes between models."""
