"""The trained reader: a small encoder that points at the values in a report."""
