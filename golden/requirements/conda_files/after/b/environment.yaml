dependencies:
- python=3.11
- zlib>=1.2.11
- pip
- pip:
  - tensorflow>=2.22
  - scipy>=1.13
  - tf-keras
prefix: /opt/envs/b
