"""Lays out deals, plays them in batches and keeps their totals."""
