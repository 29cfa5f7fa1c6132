import probe
import tensorflow as tf

tfd = tf.contrib.distributions
loc, x = probe.constant("loc", [2, 3]), probe.constant("x", [2, 3])
scale = probe.constant("scale", [2, 3], 0.5, 1.5)
unit = tf.nn.softmax(x)
normal, choice = tfd.Normal(loc, scale), tfd.Categorical(loc)
diagonal = tfd.MultivariateNormalDiag(loc, scale)
triangle = tfd.fill_triangular(probe.constant("triangle", [6], 0.5, 1.0))
one_hot = tfd.OneHotCategorical(loc)
outputs = {
    "core": [normal.log_prob(x), choice.probs, tfd.Bernoulli(loc).entropy()],
    "softplus": [tfd.NormalWithSoftplusScale(loc, x).stddev(), tfd.softplus_inverse(scale)],
    "diagonal": [diagonal.log_prob(x), diagonal.entropy(), diagonal.stddev()],
    "multiplied": tfd.MultivariateNormalDiag(loc, scale_identity_multiplier=[2.0, 3.0]).prob(x),
    "soft": tfd.MultivariateNormalDiagWithSoftplusScale(loc, x).log_prob(x),
    "triangle": tfd.MultivariateNormalTriL(loc, triangle).log_prob(x),
    "full": tfd.MultivariateNormalFullCovariance(loc, tf.eye(3) + 0.2).log_prob(x),
    "kl": [
        tfd.kl_divergence(normal, tfd.Normal(x, 1.0), allow_nan_stats=False),
        tfd.kl_divergence(diagonal, tfd.MultivariateNormalDiag(x)),
    ],
    "independent": [tfd.Independent(normal).log_prob(x), tfd.Independent(normal, 2).entropy()],
    "family": tfd.MixtureSameFamily(choice, normal).log_prob(x[:, 0]),
    "mixture": tfd.Mixture(choice, [tfd.Normal(m, 1.0) for m in tf.unstack(x, axis=1)]).mean(),
    "transformed": tfd.TransformedDistribution(normal, tfd.bijectors.Exp()).log_prob(scale),
    "one hot": [one_hot.probs, one_hot.logits, one_hot.entropy()],
    "relaxed": [
        tfd.RelaxedOneHotCategorical(0.5, loc).log_prob(unit),
        tfd.ExpRelaxedOneHotCategorical(0.5, loc).log_prob(tf.log(unit)),
        tfd.RelaxedBernoulli(0.5, loc).log_prob(unit),
    ],
    "real": [kind(loc, scale).log_prob(x) for kind in (tfd.Cauchy, tfd.Logistic)],
    "positive": [kind(scale).log_prob(unit) for kind in (tfd.Chi2, tfd.HalfNormal)],
    "unit": [kind(scale, 2.0).log_prob(unit) for kind in (tfd.InverseGamma, tfd.Kumaraswamy)],
    "counts": [
        tfd.Binomial(5.0, loc).log_prob(2.0), tfd.NegativeBinomial(5.0, loc).log_prob(2.0),
        tfd.Geometric(loc).log_prob(2.0), tfd.Poisson(scale).log_prob(2.0),
    ],
    "percentile": [
        tfd.percentile(x, q, interpolation=way)
        for q in (30.0, 50.0) for way in (None, "lower", "higher")
    ],
}
probe.report(outputs, [loc, scale])
with tf.Session() as session:
    print(session.run(normal.sample(seed=1))[0, 0], session.run(diagonal.sample(seed=1))[0, 0])
