"""The Textual app, which draws a desk and hands it keys."""
