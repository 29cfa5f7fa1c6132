import data.reader
import utils

print data.reader.utils is not utils
