#!/bin/sh
# One request, answered by Grid Engine's rules and by HTCondor's, on the bundled cluster.
set -eu
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
export SGEEXPR_CLUSTER=example
request="--user alice --no-defaults -l 'os=(rh*|suse*)&!rh_7*,h_vmem=8G' -q 'all.q|long.q'"

run() {
    printf '\n$ %s\n' "$1"
    eval "$1"
}

echo "== Grid Engine's side"
run "sgeexpr check --all $request | tee grid.txt"

printf '\n== The translation\n'
run "sge2condor requirements --target queues $request"

printf "\n== HTCondor's side\n"
run "sge2condor requirements --target queues --ad $request > job.ad"
run "sge2condor config --ads queues > queues.ads"
run "classad match job.ad queues.ads | tee condor.txt"

for side in grid condor; do
    grep -o '[^ ]*@[^ ]*' $side.txt | sort > $side.names
done
diff grid.names condor.names
printf '\nBoth sides name the same %d queue instances.\n' "$(wc -l < grid.names)"
