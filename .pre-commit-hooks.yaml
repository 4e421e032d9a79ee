# Each hook gets all its files in one run, so that a driver is linted together with its jobs.
- id: sgeexpr-lint
  name: sgeexpr lint
  description: Find mistakes in Grid Engine job scripts. It needs Python 3.11 or later.
  entry: sgeexpr lint --jobs-only
  language: python
  types: [text]
  require_serial: true
- id: classad-lint
  name: classad lint
  description: Find mistakes in HTCondor submit files, configuration and ads. It needs Python 3.11 or later.
  entry: classad lint --htcondor-only
  language: python
  types: [text]
  require_serial: true
