import collections
import cPickle as pickle
import distutils.util
import imp
import inspect
import os, Queue, time
import urllib
from collections import Mapping, OrderedDict
from distutils.version import LooseVersion
from itertools import izip
from StringIO import StringIO

import cgi

is_on = distutils.util.strtobool("yes")
started = time.clock()
is_nested = isinstance(Queue.Queue(), (collections.Iterable, Mapping))
names = inspect.getargspec(imp.load_source("config", "config.py").build).args
urllib.urlretrieve(url, urllib.quote(name))
pairs = izip(names, StringIO(cgi.escape(text)))
