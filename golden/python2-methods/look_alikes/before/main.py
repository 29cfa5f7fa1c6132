import six
import tarfile
from progress.bar import Bar


class Tree(object):
    def iteritems(self):
        return []

    def has_key(self, key):
        return False


def walk(tree, table, scores):
    scores.sort(0)
    Bar("Training").next()
    try:
        return tree.iteritems(), tree.has_key(1), six.iteritems(table)
    except tarfile.TarError as error:
        print error.message
