from setuptools import setup

REQUIRED = [
    "numpy>=1.26",  # for TensorFlow
    'tf-keras',
]

setup(
    name="a",
    install_requires=REQUIRED + ["six"],
    extras_require={"cpu": ["tf-keras", "tensorflow>=2.22"], "gpu": ["tf-keras", "tensorflow>=2.22"]},
    python_requires=">=3.5",
    keywords=["tensorflow", "keras"],
)
