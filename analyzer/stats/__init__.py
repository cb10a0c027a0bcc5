"""Estimates, intervals, verdicts and stopping rules. Pure functions; see docs/statistics.md."""
