"""One attack, step by step, with the reason for each step."""
