# pins: tensorflow==1.15.5 keras==2.2.4
from arrays import fixed, show
from keras import backend as K

for left, right, axes in [
    ((2, 3), (2, 3), 1),
    ((2, 3, 4), (2, 4, 5), None),
    ((2, 3, 4), (2, 5, 4), [2, 2]),
    ((2, 3, 4), (2, 3, 5, 4), [2, 3]),
    ((2, 3, 5), (2, 3, 5, 4), [2, 2]),
    ((2, 3, 4, 5), (2, 3, 6, 5), [3, 3]),
    ((2, 3, 4, 5), (2, 3, 5, 6), None),
]:
    x, y = K.constant(fixed("x", left)), K.constant(fixed("y", right))
    show("product", K.eval(K.batch_dot(x, y, axes)))
