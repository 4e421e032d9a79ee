- id: sgeexpr-lint
  name: sgeexpr lint
  description: Find mistakes in Grid Engine job scripts.
  entry: sgeexpr lint --jobs-only
  language: python
  types: [text]
