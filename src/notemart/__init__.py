"""The library behind the notemart dbt package."""

__version__ = "0.1.0"
