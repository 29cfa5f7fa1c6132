dependencies:
- python>=3.10
- zlib=1.2.11=h7b6447c_3
- pip
- pip:
  - tensorflow>=2.22
  - scipy>=1.13
  - tf-keras
prefix: /opt/envs/b
