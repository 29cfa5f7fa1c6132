import probe
import tensorflow as tf

mean = probe.constant("mean", [3])
normal, unit = tf.distributions.Normal(mean, 0.5), tf.distributions.Normal(0.0, 1.0)
choice = tf.distributions.Categorical(logits=mean)
divergence = tf.distributions.kl_divergence(normal, unit)
probe.report([normal.log_prob(0.2), divergence, choice.entropy(), choice.prob(1)], [mean])
