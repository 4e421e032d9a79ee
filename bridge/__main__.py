from bridge.installation import run_sge2condor

raise SystemExit(run_sge2condor())
