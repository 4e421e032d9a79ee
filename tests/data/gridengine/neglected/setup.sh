# One of each mistake that `sgeexpr doctor` finds. Each queue is named after its own.
file=$SGE_ROOT/object
add() { option=$1; shift; printf '%s\n' "$@" > "$file"; qconf "$option" "$file"; }
queue() {
    qconf -sq | sed "s/^qname .*/qname $1/; s/^hostlist .*/hostlist $2/; s|^shell .*|shell /bin/sh|
        s/^pe_list .*/pe_list NONE/; s/^load_thresholds .*/load_thresholds NONE/" > "$file"
    shift 2
    for line; do sed -i "s|^${line%% *} .*|$line|" "$file"; done
    qconf -Aq "$file"
}
pe() {
    add -Ap "pe_name $1" "slots $2" 'user_lists NONE' 'xuser_lists NONE' 'start_proc_args NONE' 'stop_proc_args NONE' \
        "allocation_rule $3" 'control_slaves FALSE' 'job_is_first_task TRUE' 'urgency_slots min' \
        'accounting_summary FALSE' 'qsort_args NONE'
}
add -Ahgrp 'group_name @vacant' 'hostlist NONE'
add -Ahgrp 'group_name @left' 'hostlist n1 n2'
add -Ahgrp 'group_name @right' 'hostlist n2 n3'
add -Au 'name nobody' 'type ACL' 'fshare 0' 'oticket 0' 'entries NONE'
add -Au 'name anns' 'type ACL' 'fshare 0' 'oticket 0' 'entries ann'
add -Aprj 'name lab' 'oticket 0' 'fshare 0' 'acl NONE' 'xacl NONE'
pe smp 99 '$pe_slots'; pe unlisted 99 '$fill_up'; pe noslots 0 '$fill_up'; pe wide 99 16
qconf -mattr exechost complex_values 'os=new,label=a|b' n1
qconf -mattr exechost complex_values scratch=1G n3

queue fine.q n1 'slots 2' 'pe_list smp noslots wide'
queue nohosts.q @vacant
queue noslots.q n1 'slots 0'
queue notype.q n1 'qtype NONE'
queue nousers.q n1 'user_lists nobody'
queue barred.q n1 'user_lists anns' 'xuser_lists anns'
queue noproject.q n1 'projects lab' 'xprojects lab'
queue partly.q 'n1 n2' 'slots 1,[n2=0],[n3=5]'
queue ambiguous.q @left 'h_rt INFINITY,[@left=3600],[@right=3600]'
queue csh.q n1 'shell /bin/csh' 'shell_start_mode posix_compliant'
queue crowded.q n2 'slots 40'
queue old.q n1 'complex_values os=old'
queue small.q n3

add -Arqs '{' 'name shadowed' 'enabled TRUE' 'limit users {@anns} to slots=9' 'limit users ann to slots=0' '}'
add -Arqs '{' 'name misspelt' 'enabled TRUE' 'limit queues fin.q to slots=0' 'limit hosts @lft to slots=0' '}'
