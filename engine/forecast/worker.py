"""A process that plays its share of a forecast. It reads (fights, batches, seed), and writes each batch's endings.

It is here so that it starts without loading the store or the screen. It ends with its parent, at the first write to the
broken pipe.
"""

import os
import pickle
import sys

from engine.forecast.sampling import played

if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(10)
    fights, share, seed = pickle.load(sys.stdin.buffer)
    for endings in zip(*(played(fight, share, seed) for fight in fights), strict=True):
        pickle.dump(endings, sys.stdout.buffer)
        sys.stdout.buffer.flush()
