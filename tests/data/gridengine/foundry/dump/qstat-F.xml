<?xml version='1.0'?>
<job_info  xmlns:xsd="https://github.com/hpc-gridware/clusterscheduler/raw/master/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <Queue-List>
      <name>long.q@edge1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>1</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="qc">2.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">512.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">516.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">250.000G</resource>
      <resource name="mem_used" type="hl">256.000G</resource>
      <resource name="load_avg" type="hl">0.060000</resource>
      <resource name="np_load_avg" type="hl">0.003750</resource>
      <resource name="load_short" type="hl">0.060000</resource>
      <resource name="load_medium" type="hl">0.060000</resource>
      <resource name="load_long" type="hl">0.060000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="accel" type="hc">1</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="disk" type="hc">400.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">2</resource>
      <resource name="fast" type="hf">0.000000</resource>
      <resource name="slots" type="qc">3</resource>
      <resource name="qname" type="qf">long.q</resource>
      <resource name="hostname" type="qf">edge1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">10</resource>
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
      <resource name="h_vmem" type="qf">infinity</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>6</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>cy</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:30:04.216954</JAT_start_time>
        <slots>1</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>big.q@edge1.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="gc">26.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">512.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">516.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">250.000G</resource>
      <resource name="mem_used" type="hl">256.000G</resource>
      <resource name="load_avg" type="hl">0.060000</resource>
      <resource name="np_load_avg" type="hl">0.003750</resource>
      <resource name="load_short" type="hl">0.060000</resource>
      <resource name="load_medium" type="hl">0.060000</resource>
      <resource name="load_long" type="hl">0.060000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="accel" type="hc">1</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="disk" type="hc">400.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">2</resource>
      <resource name="fast" type="hf">0.000000</resource>
      <resource name="slots" type="qc">16</resource>
      <resource name="qname" type="qf">big.q</resource>
      <resource name="hostname" type="qf">edge1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">40</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">01:00:00</resource>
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
      <name>main.q@acc1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="hc">2.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">132.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hc">64.000G</resource>
      <resource name="mem_used" type="hl">64.000G</resource>
      <resource name="load_avg" type="hl">1.030000</resource>
      <resource name="np_load_avg" type="hl">0.128750</resource>
      <resource name="load_short" type="hl">1.030000</resource>
      <resource name="load_medium" type="hl">1.030000</resource>
      <resource name="load_long" type="hl">1.030000</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="disk" type="hc">400.000G</resource>
      <resource name="exclusive" type="hc">1.000000</resource>
      <resource name="distro" type="hf">el8</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">acc1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">50</resource>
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
      <name>main.q@edge1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-arm64</arch>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="gc">26.000000</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">512.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">516.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">16</resource>
      <resource name="mem_free" type="hc">250.000G</resource>
      <resource name="mem_used" type="hl">256.000G</resource>
      <resource name="load_avg" type="hl">0.060000</resource>
      <resource name="np_load_avg" type="hl">0.003750</resource>
      <resource name="load_short" type="hl">0.060000</resource>
      <resource name="load_medium" type="hl">0.060000</resource>
      <resource name="load_long" type="hl">0.060000</resource>
      <resource name="tmp_free" type="hl">50.000G</resource>
      <resource name="accel" type="hc">1</resource>
      <resource name="link" type="hc">2</resource>
      <resource name="disk" type="hc">400.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">2</resource>
      <resource name="fast" type="hf">0.000000</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">edge1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">50</resource>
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
      <name>main.q@viz1.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="gc">26.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hc">32.000G</resource>
      <resource name="mem_used" type="hl">32.000G</resource>
      <resource name="load_avg" type="hl">0.230000</resource>
      <resource name="np_load_avg" type="hl">0.028750</resource>
      <resource name="load_short" type="hl">0.230000</resource>
      <resource name="load_medium" type="hl">0.230000</resource>
      <resource name="load_long" type="hl">0.230000</resource>
      <resource name="link" type="hc">3</resource>
      <resource name="disk" type="hc">70.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">2</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">viz1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">50</resource>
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
        <JB_job_number>8</JB_job_number>
        <JAT_prio>0.41667</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>dee</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:30:04.310019</JAT_start_time>
        <slots>2</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main.q@viz2.grid.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <arch>lx-amd64</arch>
      <state>ad</state>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="gc">26.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hc">32.000G</resource>
      <resource name="mem_used" type="hl">32.000G</resource>
      <resource name="load_avg" type="hl">24.040000</resource>
      <resource name="np_load_avg" type="hl">3.005000</resource>
      <resource name="load_short" type="hl">24.040000</resource>
      <resource name="load_medium" type="hl">24.040000</resource>
      <resource name="load_long" type="hl">24.040000</resource>
      <resource name="link" type="hc">4</resource>
      <resource name="disk" type="hc">100.000G</resource>
      <resource name="distro" type="hf">noble</resource>
      <resource name="gen" type="hf">2</resource>
      <resource name="fast" type="hf">1.000000</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="qname" type="qf">main.q</resource>
      <resource name="hostname" type="qf">viz2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">50</resource>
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
      <name>quick.q@old1.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>4</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>6</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="hc">0.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hc">56.000G</resource>
      <resource name="mem_used" type="hl">2.000G</resource>
      <resource name="load_avg" type="hl">0.250000</resource>
      <resource name="np_load_avg" type="hl">0.031250</resource>
      <resource name="load_short" type="hl">0.250000</resource>
      <resource name="load_medium" type="hl">0.250000</resource>
      <resource name="load_long" type="hl">0.250000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="disk" type="hc">100.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">quick.q</resource>
      <resource name="hostname" type="qf">old1.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">90</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">01:00:00</resource>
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
        <JB_job_number>3</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>sleep</JB_name>
        <JB_owner>cy</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-31T08:30:04.100785</JAT_start_time>
        <slots>4</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>quick.q@old2.grid.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>6</slots_total>
      <arch>lx-amd64</arch>
      <resource name="lic" type="gc">3</resource>
      <resource name="seat" type="gc">8</resource>
      <resource name="bw" type="hc">2.000000</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">64.000G</resource>
      <resource name="swap_total" type="hl">4.000G</resource>
      <resource name="virtual_total" type="hl">68.000G</resource>
      <resource name="m_socket" type="hl">2</resource>
      <resource name="m_core" type="hl">8</resource>
      <resource name="mem_free" type="hc">32.000G</resource>
      <resource name="mem_used" type="hl">2.000G</resource>
      <resource name="load_avg" type="hl">1.070000</resource>
      <resource name="np_load_avg" type="hl">0.133750</resource>
      <resource name="load_short" type="hl">1.070000</resource>
      <resource name="load_medium" type="hl">1.070000</resource>
      <resource name="load_long" type="hl">1.070000</resource>
      <resource name="tmp_free" type="hl">5.000G</resource>
      <resource name="slots" type="qc">6</resource>
      <resource name="disk" type="hc">100.000G</resource>
      <resource name="distro" type="hf">el9</resource>
      <resource name="gen" type="hf">3</resource>
      <resource name="qname" type="qf">quick.q</resource>
      <resource name="hostname" type="qf">old2.grid.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">90</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">01:00:00</resource>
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
  </queue_info>
  <job_info>
  </job_info>
</job_info>
