<?xml version='1.0'?>
<job_info  xmlns:xsd="https://github.com/hpc-gridware/clusterscheduler/raw/master/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <Queue-List>
      <name>main.q@acc1.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>4</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="gc">18</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">12</resource>
      <resource name="mem_free" type="hc">120.000G</resource>
      <resource name="mem_used" type="hl">2.000G</resource>
      <resource name="load_avg" type="hl">3.080000</resource>
      <resource name="np_load_avg" type="hl">0.256667</resource>
      <resource name="load_short" type="hl">3.080000</resource>
      <resource name="load_medium" type="hl">3.080000</resource>
      <resource name="load_long" type="hl">3.080000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="slots" type="qc">0</resource>
      <resource name="accel" type="hc">3</resource>
      <resource name="chip" type="hf">Grace</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">acc1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>4</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>ana</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:34:05.526524</JAT_start_time>
        <slots>4</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main.q@edge1.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="hc">1</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="hc">1.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">0.280000</resource>
      <resource name="np_load_avg" type="hl">0.017500</resource>
      <resource name="load_short" type="hl">0.280000</resource>
      <resource name="load_medium" type="hl">0.280000</resource>
      <resource name="load_long" type="hl">0.280000</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">edge1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>6</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>ben</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:34:05.685374</JAT_start_time>
        <slots>2</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main.q@edge2.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>4</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="hc">0</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="hc">0.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">120.000G</resource>
      <resource name="mem_used" type="hl">2.000G</resource>
      <resource name="load_avg" type="hl">0.260000</resource>
      <resource name="np_load_avg" type="hl">0.016250</resource>
      <resource name="load_short" type="hl">0.260000</resource>
      <resource name="load_medium" type="hl">0.260000</resource>
      <resource name="load_long" type="hl">0.260000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="slots" type="qc">0</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">edge2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>5</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>cy</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:34:05.602627</JAT_start_time>
        <slots>4</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main.q@edge3.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="lic" type="hc">1</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="hc">2.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">48.050000</resource>
      <resource name="np_load_avg" type="hl">3.003125</resource>
      <resource name="load_short" type="hl">48.050000</resource>
      <resource name="load_medium" type="hl">48.050000</resource>
      <resource name="load_long" type="hl">48.050000</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">edge3.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@fat1.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="hc">2</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">16.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">20.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">12</resource>
      <resource name="mem_free" type="hc">14.000G</resource>
      <resource name="mem_used" type="hl">2.000G</resource>
      <resource name="load_avg" type="hl">1.020000</resource>
      <resource name="np_load_avg" type="hl">0.085000</resource>
      <resource name="load_short" type="hl">1.020000</resource>
      <resource name="load_medium" type="hl">1.020000</resource>
      <resource name="load_long" type="hl">1.020000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">fat1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@fat2.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="hc">2</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">16.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">20.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">12</resource>
      <resource name="mem_free" type="hc">8.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">1.070000</resource>
      <resource name="np_load_avg" type="hl">0.089167</resource>
      <resource name="load_short" type="hl">1.070000</resource>
      <resource name="load_medium" type="hl">1.070000</resource>
      <resource name="load_long" type="hl">1.070000</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">fat2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@fat3.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="hc">2</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">16.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">20.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">12</resource>
      <resource name="mem_free" type="hc">15.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">1.020000</resource>
      <resource name="np_load_avg" type="hl">0.085000</resource>
      <resource name="load_short" type="hl">1.020000</resource>
      <resource name="load_medium" type="hl">1.020000</resource>
      <resource name="load_long" type="hl">1.020000</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">fat3.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@n1.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <state>d</state>
      <resource name="lic" type="gc">18</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">124.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">0.520000</resource>
      <resource name="np_load_avg" type="hl">0.032500</resource>
      <resource name="load_short" type="hl">0.520000</resource>
      <resource name="load_medium" type="hl">0.520000</resource>
      <resource name="load_long" type="hl">0.520000</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">2000.000G</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="fast" type="hf">0.000000</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">n1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@n2.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>4</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">18</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">0.200000</resource>
      <resource name="np_load_avg" type="hl">0.012500</resource>
      <resource name="load_short" type="hl">0.200000</resource>
      <resource name="load_medium" type="hl">0.200000</resource>
      <resource name="load_long" type="hl">0.200000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">0</resource>
      <resource name="accel" type="hc">7</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">1980.000G</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="fast" type="hf">0.000000</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">n2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>1</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>cy</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:34:05.297758</JAT_start_time>
        <slots>4</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>prio.q@edge1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="hc">1</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="hc">1.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">0.280000</resource>
      <resource name="np_load_avg" type="hl">0.017500</resource>
      <resource name="load_short" type="hl">0.280000</resource>
      <resource name="load_medium" type="hl">0.280000</resource>
      <resource name="load_long" type="hl">0.280000</resource>
      <resource name="slots" type="hc">14</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">prio.q</resource>
      <resource name="hostname" type="qf">edge1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <resource name="urgent" type="qf">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>prio.q@edge2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="hc">0</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="hc">0.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">120.000G</resource>
      <resource name="mem_used" type="hl">2.000G</resource>
      <resource name="load_avg" type="hl">0.260000</resource>
      <resource name="np_load_avg" type="hl">0.016250</resource>
      <resource name="load_short" type="hl">0.260000</resource>
      <resource name="load_medium" type="hl">0.260000</resource>
      <resource name="load_long" type="hl">0.260000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="slots" type="hc">12</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">prio.q</resource>
      <resource name="hostname" type="qf">edge2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <resource name="urgent" type="qf">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>prio.q@edge3.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="hc">1</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="hc">2.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">48.050000</resource>
      <resource name="np_load_avg" type="hl">3.003125</resource>
      <resource name="load_short" type="hl">48.050000</resource>
      <resource name="load_medium" type="hl">48.050000</resource>
      <resource name="load_long" type="hl">48.050000</resource>
      <resource name="slots" type="hc">16</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">prio.q</resource>
      <resource name="hostname" type="qf">edge3.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">2:00:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <resource name="urgent" type="qf">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>long.q@fat1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>32</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="hc">2</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">16.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">20.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">12</resource>
      <resource name="mem_free" type="hc">14.000G</resource>
      <resource name="mem_used" type="hl">2.000G</resource>
      <resource name="load_avg" type="hl">1.020000</resource>
      <resource name="np_load_avg" type="hl">0.085000</resource>
      <resource name="load_short" type="hl">1.020000</resource>
      <resource name="load_medium" type="hl">1.020000</resource>
      <resource name="load_long" type="hl">1.020000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="slots" type="qc">32</resource>
      <resource name="qname" type="qf">long.q</resource>
      <resource name="hostname" type="qf">fat1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">40</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">08:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>long.q@fat2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>32</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="hc">2</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">16.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">20.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">12</resource>
      <resource name="mem_free" type="hc">8.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">1.070000</resource>
      <resource name="np_load_avg" type="hl">0.089167</resource>
      <resource name="load_short" type="hl">1.070000</resource>
      <resource name="load_medium" type="hl">1.070000</resource>
      <resource name="load_long" type="hl">1.070000</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="slots" type="qc">32</resource>
      <resource name="qname" type="qf">long.q</resource>
      <resource name="hostname" type="qf">fat2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">40</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">08:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>long.q@fat3.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>32</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="hc">2</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">16.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">20.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">12</resource>
      <resource name="mem_free" type="hc">15.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">1.020000</resource>
      <resource name="np_load_avg" type="hl">0.085000</resource>
      <resource name="load_short" type="hl">1.020000</resource>
      <resource name="load_medium" type="hl">1.020000</resource>
      <resource name="load_long" type="hl">1.020000</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="slots" type="qc">32</resource>
      <resource name="qname" type="qf">long.q</resource>
      <resource name="hostname" type="qf">fat3.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">40</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">08:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>quick.q@n1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="gc">18</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">124.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">0.520000</resource>
      <resource name="np_load_avg" type="hl">0.032500</resource>
      <resource name="load_short" type="hl">0.520000</resource>
      <resource name="load_medium" type="hl">0.520000</resource>
      <resource name="load_long" type="hl">0.520000</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">2000.000G</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="fast" type="hf">0.000000</resource>
      <resource name="qname" type="qf">quick.q</resource>
      <resource name="hostname" type="qf">n1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">50</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">08:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>quick.q@n2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">18</resource>
      <resource name="seat" type="gc">3</resource>
      <resource name="bw" type="gc">22.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">0.200000</resource>
      <resource name="np_load_avg" type="hl">0.012500</resource>
      <resource name="load_short" type="hl">0.200000</resource>
      <resource name="load_medium" type="hl">0.200000</resource>
      <resource name="load_long" type="hl">0.200000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="accel" type="hc">7</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">1980.000G</resource>
      <resource name="chip" type="hf">Genoa</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="fast" type="hf">0.000000</resource>
      <resource name="qname" type="qf">quick.q</resource>
      <resource name="hostname" type="qf">n2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">50</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">08:00:00</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">infinity</resource>
      <resource name="s_fsize" type="qf">infinity</resource>
      <resource name="h_fsize" type="qf">infinity</resource>
      <resource name="s_data" type="qf">infinity</resource>
      <resource name="h_data" type="qf">infinity</resource>
      <resource name="s_stack" type="qf">infinity</resource>
      <resource name="h_stack" type="qf">infinity</resource>
      <resource name="s_core" type="qf">infinity</resource>
      <resource name="h_core" type="qf">infinity</resource>
      <resource name="s_rss" type="qf">infinity</resource>
      <resource name="h_rss" type="qf">infinity</resource>
      <resource name="s_vmem" type="qf">infinity</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>3</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>ana</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:34:05.453009</JAT_start_time>
        <slots>2</slots>
      </job_list>
    </Queue-List>
  </queue_info>
  <job_info>
  </job_info>
</job_info>
