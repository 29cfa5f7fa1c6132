# Serial, since every run reads the whole project for facts. Any text can hold a pin, and
# pre-commit has no type for some of those files, such as requirements.in.
- id: tfcodemod-check
  name: tfcodemod check
  description: Reports legacy TensorFlow code
  entry: tfcodemod check --force-exclude
  language: python
  require_serial: true
  types: [text]
  exclude_types: [css, csv, html, javascript, markdown, rst, svg]

- id: tfcodemod-migrate
  name: tfcodemod migrate
  description: Rewrites legacy TensorFlow code
  entry: tfcodemod migrate --force-exclude
  language: python
  require_serial: true
  types: [text]
  exclude_types: [css, csv, html, javascript, markdown, rst, svg]
