# Run-time state: exclusive jobs, a job on several hosts, and disabled and suspended instances.
PATH=$SGE_ROOT/bin:/usr/bin:/bin
job() { user=$1; shift; as-user "$user" env -C "/var/spool/home/$user" qsub -b y "$@" sleep 9999999; }
job ana -N alone -q main@dock1 -l solo
job ben -N wide  -q main@dock2,main@dock3 -pe pairs 4 -l mem=5G,seats=1
job cy  -N cards -q survey@crane1 -P charts -l GPU-card=1,mem=20G,tickets=1
job eli -N small -q main@tug1 -l mem=2G
job dee -N plain -q main@crane2 -l owner=marine,mem=30G,vf=100G
job ana -N stuck -l flavour=teak
for _ in $(seq 75); do
    if [ "$(qstat -u '*' -s r | grep -c ' r ')" = 5 ]; then
        qmod -d night@dock2 && qmod -sq mpi-only@Crane3
        exit
    fi
    sleep 0.2
done
qstat -u '*'; exit 1
