"""The figures of docs/figures.md. Run them with `make bench`, on a quiet machine."""
