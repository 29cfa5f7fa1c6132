import collections
import pickle
import inspect
import os, queue as Queue, time
import urllib
from collections import OrderedDict
from collections.abc import Mapping
from tf_legacy.stdlib import LooseVersion
from io import StringIO

import cgi
from tf_legacy import stdlib
import collections.abc
import urllib.parse
import urllib.request

is_on = stdlib.strtobool("yes")
started = time.process_time()
is_nested = isinstance(Queue.Queue(), (collections.abc.Iterable, Mapping))
names = stdlib.getargspec(stdlib.load_source("config", "config.py").build).args
urllib.request.urlretrieve(url, urllib.parse.quote(name))
pairs = zip(names, StringIO(cgi.escape(text)))
