"""Write qsub, qstat, qdel, qacct, qhold and qrls into a folder. They work on this host's HTCondor pool.

Put the folder first on the PATH. The commands read $SGEEXPR_CLUSTER and $SGE2CONDOR_SITE, and where those
are not set they use the --cluster and --site that are given here. With --cluster, the folder also gets
qconf, qhost and qselect, which answer from the dump.
"""

import os
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from bridge.cli.common import add_site, inputs_of, optional_site, write_files
from bridge.installation import SHIMS
from sgeexpr.cli.common import add_cluster, optional_cluster
from sgeexpr.common.output import FINE, MISUSE, show

EXAMPLE = """
sge2condor shims ~/shims && export PATH=~/shims:$PATH
sge2condor shims /opt/shims --cluster /opt/sge/snapshot.txt --site /opt/sge/site.toml
"""
_FROM_THE_DUMP = ("qconf", "qhost", "qselect")
_LONGEST_FIRST_LINE = 127  # that every Linux reads
# A shell script would do, but /bin/sh drops the exported functions that qsub -V has to pass on.
_SCRIPT = '''\
#!{python}
"""Grid Engine's {name}, written by `sge2condor shims`."""

import os
import sys

sys.path += {paths!a}
os.environ.update({settings!a} | os.environ)

from {package}.cli import main

sys.exit(main([{name!a}, *sys.argv[1:]]))
'''


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where to write the commands")
    parser.add_argument("--force", action="store_true", help="replace files of the same names")
    add_cluster(parser)
    add_site(parser)


def run(args: Namespace) -> int:
    from bridge.shims.qsub import absolute_paths

    if {"-", "live"} & {*(args.cluster or ()), args.site}:
        args.parser.error("--cluster and --site must name files, which the commands read each time")
    optional_site(args, optional_cluster(args))  # a fault is better found now than by each user
    named = {"SGEEXPR_CLUSTER": args.cluster, "SGE2CONDOR_SITE": args.site and [args.site]}
    settings = {name: absolute_paths(paths) for name, paths in named.items() if paths}
    paths = [os.path.abspath(path) for path in os.environ.get("PYTHONPATH", "").split(os.pathsep) if path]
    packages = dict.fromkeys(SHIMS, "bridge") | dict.fromkeys(_FROM_THE_DUMP * bool(args.cluster), "sgeexpr")
    files = {
        name: _SCRIPT.format(python=_python(), name=name, package=package, paths=paths, settings=settings)
        for name, package in packages.items()
    }
    folder = Path(args.folder).absolute()
    if not write_files(files, folder, args.force, inputs_of(args)):
        return MISUSE
    for name in files:
        mode = (folder / name).stat().st_mode
        (folder / name).chmod(mode | (mode & 0o444) >> 2)  # whoever may read it may run it
    show(f"wrote {', '.join(files)} in {folder}")
    show(f"to use them: export PATH={shlex.quote(str(folder))}:$PATH")
    return FINE


def _python() -> str:
    """The command for a shim's #! line. It has -E, since a user's $PYTHONPATH is meant for the job."""
    quoted = shlex.quote(sys.executable)
    is_plain = quoted == sys.executable and len(quoted) < _LONGEST_FIRST_LINE - len("#! -E")
    return f"{quoted} -E" if is_plain else f"/usr/bin/env -S {quoted} -E"
