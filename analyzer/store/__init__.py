"""Keeps every game of a run: as a folder of Parquet parts that can be resumed, or as one CSV file."""
