"""Turns an answer into terminal text, CSV, JSON, Markdown and plots."""
