# One of ann's jobs for each reason to wait, named after it. Each has a queue of four slots on a host of its own.
# A simulated job runs for as many seconds as its first argument says.
PATH=$SGE_ROOT/bin:/usr/bin:/bin
file=$SGE_ROOT/object
queue() {
    qconf -sq | sed "s/^qname .*/qname $1/; s/^hostlist .*/hostlist $2/; s/^slots .*/slots 4/
        s/^pe_list .*/pe_list smp/; s/^load_thresholds .*/load_thresholds NONE/" > "$file"
    qconf -Aq "$file"
    qconf -aattr exechost complex_values h_vmem=16G,exclusive=true "$2"
}
job() { user=$1; shift; as-user "$user" env -C "/var/spool/home/$user" qsub -b y "$@" sleep 9999999; }
running() {
    for _ in $(seq 600); do
        [ "$(qstat -u '*' -s r | grep -c ' r ')" = "$1" ] && return
        sleep 0.2
    done
    qstat -u '*'; exit 1
}
queue free.q n1; queue full.q n2; queue quota.q n3; queue off.q n4; queue maint.q n5
queue night.q n6; queue array.q n7; queue kept.q n8; queue spare.q n9
qconf -mattr queue slots 16 free.q
qmod -d off.q
printf '{\nname share\nenabled TRUE\nlimit users {*} queues quota.q to slots=2\n}\n' > "$file"
qconf -Arqs "$file"
printf 'calendar_name night\nyear %s=off\nweek NONE\n' "$(date -d '+2 days' +%d.%m.%Y)" > "$file"
qconf -Acal "$file"
qconf -mattr queue calendar night night.q
qrsub -N upgrade -a "$(date -d '+2 hours' +%Y%m%d%H%M)" -d 3600 -q maint.q -pe smp 4

job bob -N short -q full.q -l h_rt=1:00:00,h_vmem=2G
job bob -N long -q full.q -l h_rt=5:00:00,h_vmem=12G
job ann -N busy -q quota.q
job ann -N busy -q quota.q
job bob -N most -q kept.q -pe smp 3 -l h_rt=1:00:00
job ann -N task_limit -q array.q -t 1-6 -tc 2
running 7
job bob -N wide -q kept.q -pe smp 4 -l h_rt=1:00:00 -R y
job ann -N never -q free.q -pe smp 4 -l h_vmem=16G,h_rt=600
job ann -N held -q free.q -h
job ann -N held.operator -q free.q -h
qalter -h o held.operator
job ann -N dependency -q free.q -hold_jid never
job ann -N dependency.far -q free.q -hold_jid dependency
job ann -N dependency.tasks -q free.q -t 1-6 -hold_jid_ad task_limit
job ann -N start_time -q free.q -a "$(date -d '+1 day' +%Y%m%d%H%M)"
job ann -N quota -q quota.q
job ann -N out_of_service -q off.q
job ann -N full -q full.q -l h_vmem=4G
job ann -N full.exclusive -q full.q -l exclusive=true
job ann -N reservation -q maint.q -l h_rt=4:00:00,h_vmem=1G
job ann -N reservation.calendar -q night.q
job ann -N priority -q kept.q -l h_rt=9:00:00 -p -100
for _ in $(seq 600); do
    qstat -j priority | grep -q 'due to a reservation' && exit 0
    sleep 0.2
done
qstat -j priority; exit 1
