"""From a game's Python to machine code: the pipeline, the cache, and what to say when it fails."""
