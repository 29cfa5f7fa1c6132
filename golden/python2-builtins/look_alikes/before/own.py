def read(file, long=False, cmp=None):
    return file.read() if long else cmp
