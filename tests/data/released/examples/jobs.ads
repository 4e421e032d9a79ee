MyType = "Job"
ClusterId = 11
ProcId = 0
JobStatus = 1
JobPrio = 0
Owner = "alice"
User = "alice@example.org"
Cmd = "fit.sh"
RequestCpus = 2
RequestMemory = 3000
RequestDisk = 1000000
Hours = 4
Project = "physics"
Rank = TARGET.KFlops
Requirements = (TARGET.OpSys == "LINUX") && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus)

MyType = "Job"
ClusterId = 11
ProcId = 1
JobStatus = 1
JobPrio = 0
Owner = "alice"
User = "alice@example.org"
Cmd = "fit.sh"
RequestCpus = 2
RequestMemory = 3000
RequestDisk = 1000000
Hours = 4
Project = "physics"
Rank = TARGET.KFlops
Requirements = (TARGET.OpSys == "LINUX") && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus)

MyType = "Job"
ClusterId = 12
ProcId = 0
JobStatus = 1
JobPrio = 0
Owner = "bob"
User = "bob@example.org"
Cmd = "solve.sh"
RequestCpus = 1
RequestMemory = 16000
RequestDisk = 1000000
Hours = 8
Requirements = (TARGET.HasMatlab) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus)

MyType = "Job"
ClusterId = 13
ProcId = 0
JobStatus = 1
JobPrio = 0
Owner = "bob"
User = "bob@example.org"
Cmd = "train.sh"
RequestCpus = 4
RequestMemory = 16000
RequestDisk = 1000000
Hours = 48
RequestGPUs = 1
Requirements = (TARGET.GPUs >= RequestGPUs) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus)

MyType = "Job"
ClusterId = 14
ProcId = 0
JobStatus = 1
JobPrio = 0
Owner = "carol"
User = "carol@example.org"
Cmd = "plot.sh"
RequestCpus = 1
RequestMemory = 1000
RequestDisk = 1000000
Hours = 1
Requirements = (TARGET.OpSys == LINUX) && (TARGET.HasMatlb) && (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus)

MyType = "Job"
ClusterId = 15
ProcId = 0
JobStatus = 1
JobPrio = 0
Owner = "carol"
User = "carol@example.org"
Cmd = "align.sh"
RequestCpus = 8
RequestMemory = 20000
RequestDisk = 1000000
Hours = 12
Requirements = (TARGET.Memory >= RequestMemory) && (TARGET.Cpus >= RequestCpus)
