# interpreter: TFCODEMOD_PY27_PYTHON
import numpy as np
from cStringIO import StringIO
from PIL import Image

image = Image.fromarray((np.arange(16) ** 2).astype(np.uint8).reshape(4, 4))
print np.array(image.resize((2, 2))).tolist()
print np.array(image.resize((2, 2), Image.ANTIALIAS)).tolist()
buffer = StringIO()
image.save(buffer, format="png")
buffer.seek(0)
print np.array(Image.open(buffer)).tostring() == np.array(image).tostring()
