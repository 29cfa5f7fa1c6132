# interpreter: TFCODEMOD_PY27_PYTHON
import ConfigParser
import Queue
import string
import sys
import urllib
import urlparse
from collections import Mapping
from cStringIO import StringIO

queue = Queue.Queue()
queue.put(1)
parser = ConfigParser.SafeConfigParser()
parser.add_section("net")
parser.set("net", "size", "3")
print queue.get(), parser.getint("net", "size"), isinstance({}, Mapping), sys.maxint > 2 ** 30
print urllib.quote("a b"), urlparse.urlparse("a/b?c=1").query, string.lowercase[:3]
print StringIO("a\nb").readlines(), string.atoi("12")
