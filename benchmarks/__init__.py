"""Speed and soak runs."""
