# interpreter: TFCODEMOD_TF215_PYTHON
import tensorflow as tf

mean = tf.metrics.Mean()


@tf.function
def step(x):
    mean(x)


step(3.0)
mean.reset_states()
step(1.0)
print(mean.result().numpy())
