import sys
import time as clocks

import numpy as np

try:
    import cPickle as pickle
except ImportError:
    import pickle

if sys.version_info[0] == 2:
    from urllib import urlretrieve
else:
    from urllib.request import urlretrieve

mask = np.zeros(3, np.bool).astype(np.float32)
now = clocks.clock if hasattr(clocks, "clock") else clocks.perf_counter


def own(np, time):
    return np.float, time.clock()
