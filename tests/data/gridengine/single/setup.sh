# One queue on one host, like the pool that with-pool starts.
qconf -sq | sed "s/^qname .*/qname all.q/; s/^hostlist .*/hostlist pool.example.org/; s/^slots .*/slots 8/
    s/^pe_list .*/pe_list smp/; s/^load_thresholds .*/load_thresholds NONE/" > "$SGE_ROOT/queue"
qconf -Aq "$SGE_ROOT/queue"
