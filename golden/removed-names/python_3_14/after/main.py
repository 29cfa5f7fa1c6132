import ast
import pkgutil
from urllib.request import URLopener

print(ast.Num, pkgutil.find_loader("numpy"), URLopener())
