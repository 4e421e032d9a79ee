"""What can become of the options that say how a job runs."""

from bridge.account.entries import Fate, Outcome

COMMAND = Outcome("S2C301", Fate.EXACT, "a command of the submit file")
READ = Outcome("S2C302", Fate.EXACT, "it took effect when the request was read")
VOID = Outcome("S2C303", Fate.EXACT, "it has no effect in Grid Engine either")
USUAL = Outcome("S2C304", Fate.EXACT, "HTCondor does so unasked")
DEPENDENCY = Outcome("S2C305", Fate.EXACT, "a dependency in the DAG")

SHARED_FILES = Outcome("S2C321", Fate.ASSUMPTION, "the hosts share a file system")
SHELL = Outcome("S2C322", Fate.ASSUMPTION, "which program reads the script")
NO_SCRIPT = Outcome("S2C323", Fate.ASSUMPTION, "the script is named when the job is submitted")
FILE_NOT_FOLDER = Outcome("S2C324", Fate.ASSUMPTION, "an output path names a file, not a folder")
TIME_ZONE = Outcome("S2C325", Fate.ASSUMPTION, "a start time is in this host's time zone")
DEFAULT_MEMORY = Outcome("S2C326", Fate.ASSUMPTION, "a job that asks for no memory fits the pool's default")
INHERITED = Outcome("S2C327", Fate.ASSUMPTION, "what the submitter's environment holds")

PRIORITY = Outcome("S2C401", Fate.APPROXIMATED, "a priority ranks only the owner's jobs")
MAIL = Outcome("S2C402", Fate.APPROXIMATED, "mail is sent on other occasions")
HOST_PATH = Outcome("S2C403", Fate.APPROXIMATED, "a path for one host is not used")
SIGNAL = Outcome("S2C404", Fate.APPROXIMATED, "only one of the warning signals is sent")
HELD_IN_TURNS = Outcome("S2C405", Fate.APPROXIMATED, "a held array must be released more than once")
WHOLE_ARRAY = Outcome("S2C406", Fate.APPROXIMATED, "a DAG treats an array as one job")
INTERACTIVE = Outcome("S2C407", Fate.APPROXIMATED, "an interactive job becomes a batch job")

NO_COUNTERPART = Outcome("S2C451", Fate.DROPPED, "no submit command does what the option does")
NO_DEPENDENCY = Outcome("S2C452", Fate.DROPPED, "the job to wait for is not in the DAG")
NO_VARIABLE = Outcome("S2C453", Fate.DROPPED, "a variable is not set")
CALLS_GRID_ENGINE = Outcome("S2C454", Fate.DROPPED, "the script itself calls Grid Engine")
ONE_MACHINE = Outcome("S2C455", Fate.DROPPED, "the tasks of an array cannot each span hosts")
NOT_READ = Outcome("S2C456", Fate.DROPPED, "a file of options was not read")
