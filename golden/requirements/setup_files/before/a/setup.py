from setuptools import setup

REQUIRED = [
    "numpy<1.17",  # for TensorFlow
    'keras>=2.1,<2.3',
    "futures",
]

setup(
    name="a",
    install_requires=REQUIRED + ["six"],
    extras_require={"cpu": ["tensorflow>=1.12,<2"], "gpu": ["tensorflow-gpu>=1.12,<2"]},
    python_requires=">=3.5",
    keywords=["tensorflow", "keras"],
)
