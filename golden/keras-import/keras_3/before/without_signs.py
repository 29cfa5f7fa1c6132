from keras.layers import Dense, Input
from keras.models import Sequential
from keras.optimizers import Adam

model = Sequential([Input((2,)), Dense(1)])
model.compile(Adam(learning_rate=0.1), "mse")
