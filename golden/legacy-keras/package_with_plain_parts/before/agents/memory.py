import collections

replay = collections.deque()
