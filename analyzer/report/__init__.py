"""A study's questions, as a document to hand round."""
