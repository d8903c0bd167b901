"""Fields from free-text reports. Every method gives mentions of one shape, each with its span."""
