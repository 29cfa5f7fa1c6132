import sys
from pathlib import Path

from tests.verify.warm import make

python, folder = (Path(word).absolute() for word in sys.argv[1:])
folder.mkdir(parents=True)
print(make(python, folder))
