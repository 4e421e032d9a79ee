from sgeexpr.cli import main

raise SystemExit(main())
