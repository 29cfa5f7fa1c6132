import numpy as np
float(1)
