"""One file a question; each returns an `Answer`."""
