import os
import sys

from classad.installation import check_installation

try:  # again, since `__init__.py` may by now be another distribution's
    check_installation(os.path.dirname(__file__))
except ImportError as problem:
    print(f"classad: {problem}", file=sys.stderr)
    sys.exit(2)

from classad.cli import main

sys.exit(main())
