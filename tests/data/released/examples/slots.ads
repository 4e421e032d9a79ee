MyType = "Machine"
Name = "slot1@big.example.org"
Machine = "big.example.org"
OpSys = "LINUX"
Arch = "X86_64"
State = "Unclaimed"
Activity = "Idle"
PartitionableSlot = true
Cpus = 16
Memory = 65536
Disk = 900000000
TotalSlotCpus = 32
TotalSlotMemory = 262144
KFlops = 1500000
LoadAvg = 0.0
HasFileTransfer = true
EnteredCurrentActivity = 1789990000
MyCurrentTime = 1790000000
Rank = 0.0
Start = TARGET.Hours <= 72
Requirements = START && (TARGET.RequestCpus <= MY.Cpus && TARGET.RequestMemory <= MY.Memory)

MyType = "Machine"
Name = "slot1@gpu.example.org"
Machine = "gpu.example.org"
OpSys = "LINUX"
Arch = "X86_64"
State = "Unclaimed"
Activity = "Idle"
Cpus = 8
Memory = 32768
Disk = 400000000
GPUs = 2
MachineResources = "Cpus Memory Disk GPUs"
KFlops = 2100000
LoadAvg = 0.02
HasFileTransfer = true
EnteredCurrentActivity = 1789999400
MyCurrentTime = 1790000000
Rank = 0.0
Start = TARGET.RequestGPUs > 0 && TARGET.Hours <= 24
Requirements = START

MyType = "Machine"
Name = "slot1@lab.example.org"
Machine = "lab.example.org"
OpSys = "LINUX"
Arch = "X86_64"
State = "Claimed"
Activity = "Busy"
RemoteUser = "carol@example.org"
RemoteOwner = "carol@example.org"
Cpus = 4
Memory = 8192
Disk = 100000000
KFlops = 1800000
LoadAvg = 3.9
HasFileTransfer = true
HasMatlab = true
EnteredCurrentActivity = 1789900000
MyCurrentTime = 1790000000
Rank = TARGET.Project =?= "physics"
CurrentRank = 0.0
Start = true
Requirements = START

MyType = "Machine"
Name = "slot2@lab.example.org"
Machine = "lab.example.org"
OpSys = "LINUX"
Arch = "X86_64"
State = "Unclaimed"
Activity = "Idle"
Cpus = 4
Memory = 8192
Disk = 100000000
KFlops = 1800000
LoadAvg = 0.1
HasFileTransfer = true
HasMatlab = true
EnteredCurrentActivity = 1789999940
MyCurrentTime = 1790000000
Rank = TARGET.Project =?= "physics"
CurrentRank = 0.0
Start = true
Requirements = START
