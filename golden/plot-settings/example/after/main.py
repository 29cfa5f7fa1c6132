import matplotlib.pyplot as plt

plt.style.use("seaborn-v0_8-whitegrid")
plt.rcParams.update({"pgf.preamble": "\n".join([r"\usepackage{bm}"]), "text.latex.unicode": True})
axes = plt.figure().add_subplot(projection="3d")
