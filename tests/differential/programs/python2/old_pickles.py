# interpreter: TFCODEMOD_PY27_PYTHON
import cPickle
import os
import numpy as np

if "RECORDING" in os.environ:
    cPickle.dump({"images": np.arange(250, 256, dtype=np.uint8), "name": "set"}, open("kept/a.pkl", "w"))
    np.save("kept/weights.npy", {"conv": [np.full(2, -1.5), np.zeros(1)]})
with open("kept/a.pkl") as file:
    data = cPickle.load(file)
print data["images"].tolist(), data["name"]
weights = np.load("kept/weights.npy").item()
print [w.tolist() for w in weights["conv"]]
cPickle.dump(data, open("again.pkl", "w"))
print sorted(cPickle.load(open("again.pkl")))
