<?xml version='1.0'?>
<job_info  xmlns:xsd="https://github.com/hpc-gridware/clusterscheduler/raw/master/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <Queue-List>
      <name>long.q@fat1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">63.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">3.080000</resource>
      <resource name="np_load_avg" type="hl">0.385000</resource>
      <resource name="load_short" type="hl">3.080000</resource>
      <resource name="load_medium" type="hl">3.080000</resource>
      <resource name="load_long" type="hl">3.080000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">0</resource>
      <resource name="h_vmem" type="hc">61.000G</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">0</resource>
      <resource name="disk" type="hc">70.000G</resource>
      <resource name="chip" type="hf">Milan</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="qname" type="qf">long.q</resource>
      <resource name="hostname" type="qf">fat1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>1</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>ana</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:36:06.833854</JAT_start_time>
        <slots>2</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>long.q@fat2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">32.000G</resource>
      <resource name="mem_used" type="hl">32.000G</resource>
      <resource name="load_avg" type="hl">4.070000</resource>
      <resource name="np_load_avg" type="hl">0.508750</resource>
      <resource name="load_short" type="hl">4.070000</resource>
      <resource name="load_medium" type="hl">4.070000</resource>
      <resource name="load_long" type="hl">4.070000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="hc">64.000G</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">100.000G</resource>
      <resource name="chip" type="hf">Milan</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="qname" type="qf">long.q</resource>
      <resource name="hostname" type="qf">fat2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@edge1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="hc">2.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">32</resource>
      <resource name="mem_free" type="hl">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">96.020000</resource>
      <resource name="np_load_avg" type="hl">3.000625</resource>
      <resource name="load_short" type="hl">96.020000</resource>
      <resource name="load_medium" type="hl">96.020000</resource>
      <resource name="load_long" type="hl">96.020000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="accel" type="hc">4</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">2000.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="fast" type="hf">1.000000</resource>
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
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@edge2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <state>ad</state>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="hc">2.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">32</resource>
      <resource name="mem_free" type="hl">127.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">96.070000</resource>
      <resource name="np_load_avg" type="hl">3.002187</resource>
      <resource name="load_short" type="hl">96.070000</resource>
      <resource name="load_medium" type="hl">96.070000</resource>
      <resource name="load_long" type="hl">96.070000</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="accel" type="hc">4</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">2000.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="fast" type="hf">1.000000</resource>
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
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@fat1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">63.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">3.080000</resource>
      <resource name="np_load_avg" type="hl">0.385000</resource>
      <resource name="load_short" type="hl">3.080000</resource>
      <resource name="load_medium" type="hl">3.080000</resource>
      <resource name="load_long" type="hl">3.080000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">0</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">0</resource>
      <resource name="disk" type="hc">70.000G</resource>
      <resource name="chip" type="hf">Milan</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="fast" type="hf">1.000000</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>1</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>ana</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:36:06.833854</JAT_start_time>
        <slots>2</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main.q@fat2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">32.000G</resource>
      <resource name="mem_used" type="hl">32.000G</resource>
      <resource name="load_avg" type="hl">4.070000</resource>
      <resource name="np_load_avg" type="hl">0.508750</resource>
      <resource name="load_short" type="hl">4.070000</resource>
      <resource name="load_medium" type="hl">4.070000</resource>
      <resource name="load_long" type="hl">4.070000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">100.000G</resource>
      <resource name="chip" type="hf">Milan</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="fast" type="hf">1.000000</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@n1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">32.000G</resource>
      <resource name="mem_used" type="hl">32.000G</resource>
      <resource name="load_avg" type="hl">0.280000</resource>
      <resource name="np_load_avg" type="hl">0.035000</resource>
      <resource name="load_short" type="hl">0.280000</resource>
      <resource name="load_medium" type="hl">0.280000</resource>
      <resource name="load_long" type="hl">0.280000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="accel" type="hc">4</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Grace</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">n1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@n2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">63.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">24.010000</resource>
      <resource name="np_load_avg" type="hl">3.001250</resource>
      <resource name="load_short" type="hl">24.010000</resource>
      <resource name="load_medium" type="hl">24.010000</resource>
      <resource name="load_long" type="hl">24.010000</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="accel" type="hc">4</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Grace</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">n2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@n3.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">32.000G</resource>
      <resource name="mem_used" type="hl">32.000G</resource>
      <resource name="load_avg" type="hl">1.020000</resource>
      <resource name="np_load_avg" type="hl">0.127500</resource>
      <resource name="load_short" type="hl">1.020000</resource>
      <resource name="load_medium" type="hl">1.020000</resource>
      <resource name="load_long" type="hl">1.020000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="accel" type="hc">4</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="chip" type="hf">Grace</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">n3.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">0</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@old1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">4</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">4</resource>
      <resource name="mem_free" type="hl">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">2.050000</resource>
      <resource name="np_load_avg" type="hl">0.512500</resource>
      <resource name="load_short" type="hl">2.050000</resource>
      <resource name="load_medium" type="hl">2.050000</resource>
      <resource name="load_long" type="hl">2.050000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">400.000G</resource>
      <resource name="chip" type="hf">Grace</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">old1.grid.example.org</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@old2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">4</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">4</resource>
      <resource name="mem_free" type="hl">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">3.080000</resource>
      <resource name="np_load_avg" type="hl">0.770000</resource>
      <resource name="load_short" type="hl">3.080000</resource>
      <resource name="load_medium" type="hl">3.080000</resource>
      <resource name="load_long" type="hl">3.080000</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">400.000G</resource>
      <resource name="chip" type="hf">Grace</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">old2.grid.example.org</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main.q@old3.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">4</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">4</resource>
      <resource name="mem_free" type="hl">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">3.040000</resource>
      <resource name="np_load_avg" type="hl">0.760000</resource>
      <resource name="load_short" type="hl">3.040000</resource>
      <resource name="load_medium" type="hl">3.040000</resource>
      <resource name="load_long" type="hl">3.040000</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="h_vmem" type="qf">16.000G</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">400.000G</resource>
      <resource name="chip" type="hf">Grace</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">4</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">old3.grid.example.org</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>quick.q@fat1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">63.000G</resource>
      <resource name="mem_used" type="hl">1.000G</resource>
      <resource name="load_avg" type="hl">3.080000</resource>
      <resource name="np_load_avg" type="hl">0.385000</resource>
      <resource name="load_short" type="hl">3.080000</resource>
      <resource name="load_medium" type="hl">3.080000</resource>
      <resource name="load_long" type="hl">3.080000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="hc">2</resource>
      <resource name="h_vmem" type="hc">61.000G</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">0</resource>
      <resource name="disk" type="hc">70.000G</resource>
      <resource name="chip" type="hf">Milan</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="qname" type="qf">quick.q</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>3</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>ben</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:36:07.040988</JAT_start_time>
        <slots>1</slots>
      </job_list>
      <job_list state="running">
        <JB_job_number>9</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>cy</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:36:07.573154</JAT_start_time>
        <slots>1</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>quick.q@fat2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">20</resource>
      <resource name="seat" type="gc">4</resource>
      <resource name="bw" type="gc">29.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hl">32.000G</resource>
      <resource name="mem_used" type="hl">32.000G</resource>
      <resource name="load_avg" type="hl">4.070000</resource>
      <resource name="np_load_avg" type="hl">0.508750</resource>
      <resource name="load_short" type="hl">4.070000</resource>
      <resource name="load_medium" type="hl">4.070000</resource>
      <resource name="load_long" type="hl">4.070000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="hc">8</resource>
      <resource name="h_vmem" type="hc">64.000G</resource>
      <resource name="accel" type="hc">8</resource>
      <resource name="link" type="hc">1</resource>
      <resource name="disk" type="hc">100.000G</resource>
      <resource name="chip" type="hf">Milan</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="qname" type="qf">quick.q</resource>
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
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
  </queue_info>
  <job_info>
  </job_info>
</job_info>
