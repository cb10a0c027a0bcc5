"""What every question shares: its context, measuring, factors, pairing, robustness and phrasing."""
