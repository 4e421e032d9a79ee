- id: sgeexpr-lint
  name: sgeexpr lint
  description: Find mistakes in Grid Engine job scripts. It needs Python 3.11 or later.
  entry: sgeexpr lint --jobs-only
  language: python
  types: [text]
- id: classad-lint
  name: classad lint
  description: Find mistakes in HTCondor submit files, configuration and ads. It needs Python 3.11 or later.
  entry: classad lint --htcondor-only
  language: python
  types: [text]
