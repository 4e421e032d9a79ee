"""The code of each thing that can become of an option, or of a cluster's configuration."""

from bridge.account.entries import Fate, Outcome

# Where a job runs: -l, -q, -masterq, -pe and -P, and the cluster's configuration.

TESTED = Outcome("S2C101", Fate.EXACT, "a condition in Requirements")
BOOKED = Outcome("S2C102", Fate.EXACT, "booked with a `request_` command or a concurrency limit")
TIMED = Outcome("S2C103", Fate.EXACT, "the job is stopped at its time limit")
RANKED = Outcome("S2C104", Fate.EXACT, "a soft request counts one in Rank")
OVERRIDDEN = Outcome("S2C105", Fate.EXACT, "another request overrides it, as in Grid Engine")
PROJECT = Outcome("S2C106", Fate.EXACT, "a project is an attribute of the job, and its accounting group")
SLOTS = Outcome("S2C107", Fate.EXACT, "slots on one host")

PER_SLOT = Outcome("S2C121", Fate.ASSUMPTION, "whether an amount is for each slot or for the job")
ALLOCATION = Outcome("S2C122", Fate.ASSUMPTION, "whether a parallel environment keeps to one host")
HOST_NAMES = Outcome("S2C123", Fate.ASSUMPTION, "the pool's hosts have the names that the job gives")
ARCHITECTURES = Outcome(
    "S2C124", Fate.ASSUMPTION, "`arch` is tested against a table of architectures", is_routine=True
)
MEANING = Outcome("S2C125", Fate.ASSUMPTION, "what a resource stands for is read off its name")
SHARED_USERS = Outcome("S2C126", Fate.ASSUMPTION, "all hosts share files and users", is_routine=True)
CONFIGURED = Outcome("S2C127", Fate.ASSUMPTION, "what the generated configuration takes for granted")

UNADVERTISED = Outcome("S2C201", Fate.APPROXIMATED, "a resource is tested only on hosts that advertise it")
NO_QUEUES = Outcome("S2C202", Fate.APPROXIMATED, "a stock pool has no queues or host groups")
LOAD_VALUE = Outcome(
    "S2C203", Fate.APPROXIMATED, "a load value, such as mem_free, is not tested as it changes"
)
TOO_SMALL = Outcome("S2C204", Fate.APPROXIMATED, "some hosts have less than the job books in HTCondor")
NOT_ENFORCED = Outcome("S2C205", Fate.APPROXIMATED, "a limit on the job's processes is not set")
ROUNDED = Outcome("S2C206", Fate.APPROXIMATED, "an amount is rounded up to a whole number")
SLOT_RANGE = Outcome("S2C207", Fate.APPROXIMATED, "a range of slots becomes its least count")
SEVERAL_HOSTS = Outcome("S2C208", Fate.APPROXIMATED, "a job that may span hosts needs the parallel universe")
SEVERAL_PES = Outcome("S2C209", Fate.APPROXIMATED, "a pattern names parallel environments that differ")
SCOPE = Outcome("S2C210", Fate.APPROXIMATED, "a request for some tasks is applied to all")
WHOLE_HOST = Outcome("S2C211", Fate.APPROXIMATED, "a whole host becomes a request for all that a slot has")
NOT_IN_DUMP = Outcome("S2C212", Fate.APPROXIMATED, "the dump does not show all that the translation needs")
NO_VALUE = Outcome("S2C213", Fate.APPROXIMATED, "no known architecture or listed value matches")
SOFT_LIMIT = Outcome("S2C214", Fate.APPROXIMATED, "no warning signal is sent at a soft time limit")
UNCOUNTED = Outcome("S2C215", Fate.APPROXIMATED, "a limit holds for each job, not for all jobs together")
CLAIMED = Outcome("S2C216", Fate.APPROXIMATED, "a job's Unix group is taken on its word")
ONE_QUEUE = Outcome("S2C217", Fate.APPROXIMATED, "a job cannot take slots from several queues of a host")
WINDOWS = Outcome("S2C218", Fate.APPROXIMATED, "a job that does not ask for Windows keeps off it")
EACH_MACHINE = Outcome("S2C219", Fate.APPROXIMATED, "a job that spans hosts books an amount on each machine")
HARD_CAP = Outcome("S2C220", Fate.APPROXIMATED, "memory that Grid Engine only books becomes a limit")
GUESSED_GPUS = Outcome("S2C221", Fate.APPROXIMATED, "a job asks for GPUs without saying how many")
LATE_LIMIT = Outcome("S2C222", Fate.APPROXIMATED, "a limit on memory is checked at intervals")
SCHEDULER_RULE = Outcome("S2C240", Fate.APPROXIMATED, "a rule of Grid Engine has no ClassAd form")
RESOURCE_IDS = Outcome("S2C241", Fate.APPROXIMATED, "the ids of an RSMAP are not carried over in full")
SLAVES = Outcome(
    "S2C242", Fate.APPROXIMATED, "a request for the slave tasks is left out on the master's host"
)

IGNORED = Outcome("S2C251", Fate.DROPPED, "the site file says to ignore the resource")
MASTER = Outcome("S2C252", Fate.DROPPED, "the master task of a job that spans hosts loses its requests")
UNMAPPED = Outcome("S2C253", Fate.DROPPED, "nothing in the pool stands for the resource")
POLICY = Outcome("S2C254", Fate.DROPPED, "a setting of a queue is not in the generated configuration")
NO_SIZE = Outcome("S2C255", Fate.DROPPED, "a request for a node, or a share of one, has no size")
NO_GPU = Outcome("S2C256", Fate.DROPPED, "a job that may expect a GPU gets none")
SHARING = Outcome("S2C257", Fate.DROPPED, "a policy that shares the cluster among users is not carried over")

# How a job runs: every other option.

COMMAND = Outcome("S2C301", Fate.EXACT, "a command of the submit file")
READ = Outcome("S2C302", Fate.EXACT, "it took effect when the request was read")
VOID = Outcome("S2C303", Fate.EXACT, "it has no effect in Grid Engine either")
USUAL = Outcome("S2C304", Fate.EXACT, "HTCondor does so unasked")
DEPENDENCY = Outcome("S2C305", Fate.EXACT, "a dependency in the DAG")

SHARED_FILES = Outcome("S2C321", Fate.ASSUMPTION, "the hosts share a file system", is_routine=True)
SHELL = Outcome("S2C322", Fate.ASSUMPTION, "which program reads the script", is_routine=True)
NO_SCRIPT = Outcome("S2C323", Fate.ASSUMPTION, "the script is named when the job is submitted")
FILE_NOT_FOLDER = Outcome("S2C324", Fate.ASSUMPTION, "an output path names a file, not a folder")
TIME_ZONE = Outcome("S2C325", Fate.ASSUMPTION, "a start time is in this host's time zone", is_routine=True)
DEFAULT_MEMORY = Outcome("S2C326", Fate.ASSUMPTION, "a job that asks for no memory fits the pool's default")
INHERITED = Outcome("S2C327", Fate.ASSUMPTION, "what the submitter's environment holds", is_routine=True)

PRIORITY = Outcome("S2C401", Fate.APPROXIMATED, "a priority ranks only the owner's jobs")
MAIL = Outcome("S2C402", Fate.APPROXIMATED, "mail is sent on other occasions")
HOST_PATH = Outcome("S2C403", Fate.APPROXIMATED, "a path for one host is not used")
SIGNAL = Outcome("S2C404", Fate.APPROXIMATED, "only one of the warning signals is sent")
HELD_IN_TURNS = Outcome("S2C405", Fate.APPROXIMATED, "a held array must be released more than once")
WHOLE_ARRAY = Outcome("S2C406", Fate.APPROXIMATED, "a DAG treats an array as one job")
INTERACTIVE = Outcome("S2C407", Fate.APPROXIMATED, "an interactive job becomes a batch job")

NO_COUNTERPART = Outcome("S2C451", Fate.DROPPED, "HTCondor has no submit command for an option")
NO_DEPENDENCY = Outcome("S2C452", Fate.DROPPED, "a job does not wait for the jobs that it depends on")
NO_VARIABLE = Outcome("S2C453", Fate.DROPPED, "a variable that the script reads is not set")
CALLS_GRID_ENGINE = Outcome("S2C454", Fate.DROPPED, "a script calls qsub or another command of Grid Engine")
ONE_MACHINE = Outcome("S2C455", Fate.DROPPED, "the tasks of an array cannot each span hosts")
NOT_READ = Outcome("S2C456", Fate.DROPPED, "a file of options was not read")
HIDDEN_DIRECTIVES = Outcome("S2C457", Fate.DROPPED, "the script's line ends hide its directives")

BY_CODE = {each.id: each for each in list(globals().values()) if isinstance(each, Outcome)}
