"""report.html: one file that opens offline, and holds only aggregates."""
