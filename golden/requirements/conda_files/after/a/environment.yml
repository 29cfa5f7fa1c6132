name: a
channels:
  - defaults
dependencies:
  - python=3.11
  - numpy>=1.26  # arrays
  - pip
  - pip:
    - tensorflow>=2.22
    - tf-keras
