import os, utils
import formats.text as text
import formats.text
import shuffle
