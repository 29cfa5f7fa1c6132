name: a
channels:
  - defaults
dependencies:
  - python=3.6
  - numpy=1.16  # arrays
  - cudatoolkit=10.0
  - tensorflow-gpu=1.14
  - keras
