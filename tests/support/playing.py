from analyzer.testing import play, seatings_of, setup_of, start  # noqa: F401
