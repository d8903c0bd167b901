"""The review of values that were read from reports: samples of reports, and verdicts that become reference values."""
