import matplotlib.pyplot as plt

plt.style.use("seaborn-whitegrid")
plt.rcParams.update({"pgf.preamble": [r"\usepackage{bm}"], "text.latex.unicode": True})
axes = plt.figure().gca(projection="3d")
