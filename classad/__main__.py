import sys

from classad.cli import main

sys.exit(main())
