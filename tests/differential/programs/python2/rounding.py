# interpreter: TFCODEMOD_PY27_PYTHON
print [round(x) for x in (0.5, 1.5, 2.5, -0.5, -2.5)]
print round(0.125, 2), round(2.675, 2), round(25, -1), round(7), int(round(4.5))
print cmp(1, 2), cmp("b", "a"), cmp([1], [1])
