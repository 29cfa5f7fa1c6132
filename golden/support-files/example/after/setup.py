from setuptools import setup

setup(name="zoo", packages=["zoo", "tf_legacy_zoo"])
