# Serial, since every run reads the whole project for facts.
- id: tfcodemod-check
  name: tfcodemod check
  description: Reports legacy TensorFlow code
  entry: tfcodemod check --force-exclude
  language: python
  require_serial: true
  types_or: [python, jupyter, c++, dockerfile, ini, plain-text, toml, yaml]

- id: tfcodemod-migrate
  name: tfcodemod migrate
  description: Rewrites legacy TensorFlow code
  entry: tfcodemod migrate --force-exclude
  language: python
  require_serial: true
  types_or: [python, jupyter, c++, dockerfile, ini, plain-text, toml, yaml]
