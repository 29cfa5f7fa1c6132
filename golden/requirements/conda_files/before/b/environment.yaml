dependencies:
- python=3.7.3=h0371630_0
- zlib=1.2.11=h7b6447c_3
- pip
- pip:
  - tensorflow==1.15.0
  - scipy==1.2.1
prefix: /opt/envs/b
