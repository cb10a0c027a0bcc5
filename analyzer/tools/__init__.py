"""The commands that answer no question about balance."""
