"""Submit files that run a Grid Engine script unchanged.

`folders`, `command` and `environment` say how Grid Engine would start the job, and `launch` writes that down.
`timing` holds when it runs, `leftovers` the options that remain, and `file` puts it all together. `text`
keeps users' values from being read as macros, and `dag` ties several jobs together.
"""

from bridge.submit.file import Submission, build

__all__ = ["Submission", "build"]
