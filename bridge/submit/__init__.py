"""Submit descriptions that run a Grid Engine script unchanged.

`folders`, `command` and `environment` say how Grid Engine would start the job, and `launch` turns that into
submit commands. `timing` says when the job starts and ends. `file` puts these together as a `description`,
while the `ledger` records what became of each option. `quoting` keeps users' values from being read as
macros, and `dag` ties several jobs together.
"""

from bridge.submit.description import SubmitDescription
from bridge.submit.file import build, file_stems, with_usable_name
from bridge.submit.ledger import Caller

__all__ = ["Caller", "SubmitDescription", "build", "file_stems", "with_usable_name"]
