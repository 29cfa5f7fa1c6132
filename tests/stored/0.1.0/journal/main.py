# coding: latin-1
from tf_legacy.stdlib import strtobool
print(strtobool('y'), 'é')
