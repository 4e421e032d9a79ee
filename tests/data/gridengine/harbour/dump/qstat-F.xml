<?xml version='1.0'?>
<job_info  xmlns:xsd="http://arc.liv.ac.uk/repos/darcs/sge/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <Queue-List>
      <name>express@Crane3.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="hc">1</resource>
      <resource name="tickets" type="qc">1</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">75.000G</resource>
      <resource name="virtual_free" type="hl">87.500G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="hc">128.000G</resource>
      <resource name="GPU-card" type="hc">0</resource>
      <resource name="flavour" type="hf">oak</resource>
      <resource name="noise" type="hf">3</resource>
      <resource name="qname" type="qf">express</resource>
      <resource name="hostname" type="qf">Crane3.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">1</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">00:30:00</resource>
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
      <resource name="express" type="qf">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>express@crane1.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="qc">1</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">175.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="hc">236.000G</resource>
      <resource name="GPU-card" type="hc">3</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1.990T</resource>
      <resource name="h_vmem" type="hc">239.500G</resource>
      <resource name="qname" type="qf">express</resource>
      <resource name="hostname" type="qf">crane1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">1</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">00:30:00</resource>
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
      <resource name="express" type="qf">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>express@crane2.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="qc">1</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">100.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="hc">226.000G</resource>
      <resource name="GPU-card" type="hc">2</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1014.000G</resource>
      <resource name="h_vmem" type="hc">239.500G</resource>
      <resource name="owner" type="hf">marine</resource>
      <resource name="qname" type="qf">express</resource>
      <resource name="hostname" type="qf">crane2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">1</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">00:30:00</resource>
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
      <resource name="express" type="qf">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>express@dock1.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="qc">1</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">18.750G</resource>
      <resource name="virtual_free" type="hl">21.875G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">32.000G</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="hc">31.000G</resource>
      <resource name="flavour" type="hf">Alder</resource>
      <resource name="cores" type="hf">8</resource>
      <resource name="shelf" type="hf">A1</resource>
      <resource name="solo" type="hc">0.000000</resource>
      <resource name="qname" type="qf">express</resource>
      <resource name="hostname" type="qf">dock1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">1</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">00:30:00</resource>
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
      <resource name="express" type="qf">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>desk@pilot.port.example.org</name>
      <qtype>IP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">7.031G</resource>
      <resource name="virtual_free" type="hl">8.203G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">1.250000</resource>
      <resource name="num_proc" type="hl">6</resource>
      <resource name="mem_total" type="hl">24.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="mem" type="hc">24.000G</resource>
      <resource name="flavour" type="hf">elm</resource>
      <resource name="bandwidth" type="hc">10.000000</resource>
      <resource name="tmp.disk" type="hc">50.000G</resource>
      <resource name="qname" type="qf">desk</resource>
      <resource name="hostname" type="qf">pilot.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">2</resource>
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
    </Queue-List>
    <Queue-List>
      <name>desk@tug1.port.example.org</name>
      <qtype>IP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-arm64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="mem_free" type="hl">2.344G</resource>
      <resource name="virtual_free" type="hl">2.734G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">2</resource>
      <resource name="mem_total" type="hl">4.000G</resource>
      <resource name="humidity" type="hl">40.000000</resource>
      <resource name="slots" type="hc">1</resource>
      <resource name="mem" type="hc">1.000G</resource>
      <resource name="noise" type="hf">7</resource>
      <resource name="gateway" type="hf">gate.yard.example.org</resource>
      <resource name="qname" type="qf">desk</resource>
      <resource name="hostname" type="qf">tug1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">2</resource>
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
    </Queue-List>
    <Queue-List>
      <name>main@barge</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>0</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>darwin-x64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">darwin-x64</resource>
      <resource name="mem_free" type="hl">14.062G</resource>
      <resource name="virtual_free" type="hl">16.406G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">6</resource>
      <resource name="mem_total" type="hl">24.000G</resource>
      <resource name="sensor_key" type="hl">k1</resource>
      <resource name="slots" type="qc">0</resource>
      <resource name="mem" type="hc">24.000G</resource>
      <resource name="flavour" type="hf">elm</resource>
      <resource name="bandwidth" type="hc">2.500000</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">barge</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
      <name>main@dock1.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>1</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">18.750G</resource>
      <resource name="virtual_free" type="hl">21.875G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">32.000G</resource>
      <resource name="slots" type="hc">7</resource>
      <resource name="mem" type="hc">31.000G</resource>
      <resource name="flavour" type="hf">Alder</resource>
      <resource name="cores" type="hf">8</resource>
      <resource name="shelf" type="hf">A1</resource>
      <resource name="solo" type="hc">0.000000</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">dock1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">96:00:00</resource>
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
      <resource name="h_vmem" type="qf">6.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>1</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>alone</JB_name>
        <JB_owner>ana</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
        <slots>1</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main@dock1.yard.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-x86</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-x86</resource>
      <resource name="mem_free" type="hl">4.688G</resource>
      <resource name="virtual_free" type="hl">5.469G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">4</resource>
      <resource name="mem_total" type="hl">8.000G</resource>
      <resource name="slots" type="hc">4</resource>
      <resource name="flavour" type="hf">cedar</resource>
      <resource name="shelf" type="hf">Y1</resource>
      <resource name="gateway" type="hf">gate.port.example.org</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">dock1.yard.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
      <name>main@dock2.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">18.750G</resource>
      <resource name="virtual_free" type="hl">21.875G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hf">6</resource>
      <resource name="mem_total" type="hl">32.000G</resource>
      <resource name="slots" type="hc">6</resource>
      <resource name="mem" type="hc">20.762G</resource>
      <resource name="flavour" type="hf">alder</resource>
      <resource name="cores" type="hf">8</resource>
      <resource name="shelf" type="hf">A2</resource>
      <resource name="solo" type="hc">1.000000</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">dock2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
      <resource name="h_vmem" type="qf">6.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>2</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>wide</JB_name>
        <JB_owner>ben</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
        <slots>2</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main@dock3.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>2</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">28.125G</resource>
      <resource name="virtual_free" type="hl">32.812G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hf">40.000G</resource>
      <resource name="slots" type="qc">6</resource>
      <resource name="mem" type="hc">38.000G</resource>
      <resource name="flavour" type="hf">Birch</resource>
      <resource name="cores" type="hf">12</resource>
      <resource name="shelf" type="hf">B1</resource>
      <resource name="solo" type="hc">1.000000</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">dock3.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">96:00:00</resource>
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
      <resource name="h_vmem" type="qf">6.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
      <job_list state="running">
        <JB_job_number>2</JB_job_number>
        <JAT_prio>0.75000</JAT_prio>
        <JB_name>wide</JB_name>
        <JB_owner>ben</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
        <slots>2</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main@dock4.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">28.125G</resource>
      <resource name="virtual_free" type="hl">32.812G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">2.500000</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">48.000G</resource>
      <resource name="mem" type="hc">48.000G</resource>
      <resource name="flavour" type="hf">Birch</resource>
      <resource name="shelf" type="hf">B2</resource>
      <resource name="tmp.disk" type="hc">200.000G</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">dock4.port.example.org</resource>
      <resource name="slots" type="qc">8</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
      <resource name="h_vmem" type="qf">6.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main@pilot.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="qf">01:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">7.031G</resource>
      <resource name="virtual_free" type="hl">8.203G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">1.250000</resource>
      <resource name="num_proc" type="hl">6</resource>
      <resource name="mem_total" type="hl">24.000G</resource>
      <resource name="slots" type="hc">6</resource>
      <resource name="mem" type="hc">24.000G</resource>
      <resource name="flavour" type="hf">elm</resource>
      <resource name="bandwidth" type="hc">10.000000</resource>
      <resource name="tmp.disk" type="hc">50.000G</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">pilot.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
      <name>main@tug1.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>1</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-arm64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="mem_free" type="hl">2.344G</resource>
      <resource name="virtual_free" type="hl">2.734G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">2</resource>
      <resource name="mem_total" type="hl">4.000G</resource>
      <resource name="humidity" type="hl">40.000000</resource>
      <resource name="slots" type="hc">1</resource>
      <resource name="mem" type="hc">1.000G</resource>
      <resource name="noise" type="hf">7</resource>
      <resource name="gateway" type="hf">gate.yard.example.org</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">tug1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">96:00:00</resource>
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
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>small</JB_name>
        <JB_owner>eli</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
        <slots>1</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>main@tug2.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>2</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-arm64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="mem_free" type="hl">2.344G</resource>
      <resource name="virtual_free" type="hl">2.734G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">2</resource>
      <resource name="mem_total" type="hl">4.000G</resource>
      <resource name="humidity" type="hl">75.000000</resource>
      <resource name="slots" type="hc">2</resource>
      <resource name="mem" type="hc">900.000M</resource>
      <resource name="noise" type="hf">5</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">tug2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
      <name>survey@Crane3.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>3</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="hc">1</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">75.000G</resource>
      <resource name="virtual_free" type="hl">87.500G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="slots" type="qc">3</resource>
      <resource name="mem" type="hc">128.000G</resource>
      <resource name="GPU-card" type="hc">0</resource>
      <resource name="flavour" type="hf">oak</resource>
      <resource name="noise" type="hf">3</resource>
      <resource name="qname" type="qf">survey</resource>
      <resource name="hostname" type="qf">Crane3.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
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
      <resource name="solo" type="qc">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>survey@barge</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>3</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>darwin-x64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">darwin-x64</resource>
      <resource name="mem_free" type="hl">14.062G</resource>
      <resource name="virtual_free" type="hl">16.406G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">6</resource>
      <resource name="mem_total" type="hl">24.000G</resource>
      <resource name="sensor_key" type="hl">k1</resource>
      <resource name="slots" type="qc">3</resource>
      <resource name="mem" type="hc">24.000G</resource>
      <resource name="flavour" type="hf">elm</resource>
      <resource name="bandwidth" type="hc">2.500000</resource>
      <resource name="qname" type="qf">survey</resource>
      <resource name="hostname" type="qf">barge</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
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
      <resource name="solo" type="qc">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>survey@crane1.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>1</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>3</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">175.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">2</resource>
      <resource name="mem" type="hc">236.000G</resource>
      <resource name="GPU-card" type="hc">3</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1.990T</resource>
      <resource name="h_vmem" type="hc">239.500G</resource>
      <resource name="qname" type="qf">survey</resource>
      <resource name="hostname" type="qf">crane1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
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
      <resource name="solo" type="qc">1.000000</resource>
      <job_list state="running">
        <JB_job_number>3</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>cards</JB_name>
        <JB_owner>cy</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
        <slots>1</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>survey@crane2.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>3</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">100.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">3</resource>
      <resource name="mem" type="hc">226.000G</resource>
      <resource name="GPU-card" type="hc">2</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1014.000G</resource>
      <resource name="h_vmem" type="hc">239.500G</resource>
      <resource name="owner" type="hf">marine</resource>
      <resource name="qname" type="qf">survey</resource>
      <resource name="hostname" type="qf">crane2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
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
      <resource name="solo" type="qc">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>survey@dock1.yard.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>3</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-x86</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-x86</resource>
      <resource name="mem_free" type="hl">4.688G</resource>
      <resource name="virtual_free" type="hl">5.469G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">4</resource>
      <resource name="mem_total" type="hl">8.000G</resource>
      <resource name="slots" type="qc">3</resource>
      <resource name="flavour" type="hf">cedar</resource>
      <resource name="shelf" type="hf">Y1</resource>
      <resource name="gateway" type="hf">gate.port.example.org</resource>
      <resource name="qname" type="qf">survey</resource>
      <resource name="hostname" type="qf">dock1.yard.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">5</resource>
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
      <resource name="solo" type="qc">1.000000</resource>
    </Queue-List>
    <Queue-List>
      <name>night@barge</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>darwin-x64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">darwin-x64</resource>
      <resource name="mem_free" type="hl">14.062G</resource>
      <resource name="virtual_free" type="hl">16.406G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">6</resource>
      <resource name="mem_total" type="hl">24.000G</resource>
      <resource name="sensor_key" type="hl">k1</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="hc">24.000G</resource>
      <resource name="flavour" type="hf">elm</resource>
      <resource name="bandwidth" type="hc">2.500000</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">barge</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qc">8.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>night@dock1.port.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>c</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">18.750G</resource>
      <resource name="virtual_free" type="hl">21.875G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">32.000G</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="qc">10.000G</resource>
      <resource name="flavour" type="hf">Alder</resource>
      <resource name="cores" type="hf">8</resource>
      <resource name="shelf" type="hf">A1</resource>
      <resource name="solo" type="hc">0.000000</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">dock1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qf">256.000M</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>night@dock2.port.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>6</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>d</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">18.750G</resource>
      <resource name="virtual_free" type="hl">21.875G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hf">6</resource>
      <resource name="mem_total" type="hl">32.000G</resource>
      <resource name="slots" type="hc">6</resource>
      <resource name="mem" type="qc">10.000G</resource>
      <resource name="flavour" type="hf">alder</resource>
      <resource name="cores" type="hf">8</resource>
      <resource name="shelf" type="hf">A2</resource>
      <resource name="solo" type="hc">1.000000</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">dock2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qf">256.000M</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>night@dock3.port.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>c</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">28.125G</resource>
      <resource name="virtual_free" type="hl">32.812G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hf">40.000G</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="qc">10.000G</resource>
      <resource name="flavour" type="hf">Birch</resource>
      <resource name="cores" type="hf">12</resource>
      <resource name="shelf" type="hf">B1</resource>
      <resource name="solo" type="hc">1.000000</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">dock3.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qf">256.000M</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>night@dock4.port.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>6</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">28.125G</resource>
      <resource name="virtual_free" type="hl">32.812G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">2.500000</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">48.000G</resource>
      <resource name="mem" type="qc">10.000G</resource>
      <resource name="flavour" type="hf">Birch</resource>
      <resource name="shelf" type="hf">B2</resource>
      <resource name="tmp.disk" type="hc">200.000G</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">dock4.port.example.org</resource>
      <resource name="slots" type="qc">6</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qf">256.000M</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>night@pilot.port.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">7.031G</resource>
      <resource name="virtual_free" type="hl">8.203G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">1.250000</resource>
      <resource name="num_proc" type="hl">6</resource>
      <resource name="mem_total" type="hl">24.000G</resource>
      <resource name="slots" type="qc">4</resource>
      <resource name="mem" type="hc">24.000G</resource>
      <resource name="flavour" type="hf">elm</resource>
      <resource name="bandwidth" type="hc">10.000000</resource>
      <resource name="tmp.disk" type="hc">50.000G</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">pilot.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qc">8.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>night@tug1.port.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>3</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-arm64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="mem_free" type="hl">2.344G</resource>
      <resource name="virtual_free" type="hl">2.734G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">2</resource>
      <resource name="mem_total" type="hl">4.000G</resource>
      <resource name="humidity" type="hl">40.000000</resource>
      <resource name="slots" type="hc">1</resource>
      <resource name="mem" type="hc">1.000G</resource>
      <resource name="noise" type="hf">7</resource>
      <resource name="gateway" type="hf">gate.yard.example.org</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">tug1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qc">8.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>night@tug2.port.example.org</name>
      <qtype>BP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>4</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-arm64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-arm64</resource>
      <resource name="mem_free" type="hl">2.344G</resource>
      <resource name="virtual_free" type="hl">2.734G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">2</resource>
      <resource name="mem_total" type="hl">4.000G</resource>
      <resource name="humidity" type="hl">75.000000</resource>
      <resource name="slots" type="hc">2</resource>
      <resource name="mem" type="hc">900.000M</resource>
      <resource name="noise" type="hf">5</resource>
      <resource name="qname" type="qf">night</resource>
      <resource name="hostname" type="qf">tug2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">9</resource>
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
      <resource name="h_vmem" type="qc">8.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main@Crane3.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>24</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="hc">1</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">75.000G</resource>
      <resource name="virtual_free" type="hl">87.500G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="slots" type="hc">16</resource>
      <resource name="mem" type="hc">128.000G</resource>
      <resource name="GPU-card" type="hc">0</resource>
      <resource name="flavour" type="hf">oak</resource>
      <resource name="noise" type="hf">3</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">Crane3.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">20</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
      <resource name="h_vmem" type="qc">100.000G</resource>
      <resource name="min_cpu_interval" type="qf">00:05:00</resource>
    </Queue-List>
    <Queue-List>
      <name>main@crane1.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>24</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">175.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">24</resource>
      <resource name="mem" type="hc">236.000G</resource>
      <resource name="GPU-card" type="hc">3</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1.990T</resource>
      <resource name="h_vmem" type="qc">100.000G</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">crane1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">20</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">96:00:00</resource>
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
      <name>main@crane2.port.example.org</name>
      <qtype>BIP</qtype>
      <slots_used>1</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>24</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">100.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">23</resource>
      <resource name="mem" type="hc">226.000G</resource>
      <resource name="GPU-card" type="hc">2</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1014.000G</resource>
      <resource name="h_vmem" type="qc">99.500G</resource>
      <resource name="owner" type="hf">marine</resource>
      <resource name="qname" type="qf">main</resource>
      <resource name="hostname" type="qf">crane2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">20</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">23:00:00</resource>
      <resource name="h_rt" type="qf">24:00:00</resource>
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
        <JB_job_number>5</JB_job_number>
        <JAT_prio>0.25000</JAT_prio>
        <JB_name>plain</JB_name>
        <JB_owner>dee</JB_owner>
        <state>r</state>
        <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
        <slots>1</slots>
      </job_list>
    </Queue-List>
    <Queue-List>
      <name>mpi-only@Crane3.port.example.org</name>
      <qtype>P</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>s</state>
      <resource name="seats" type="hc">1</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">75.000G</resource>
      <resource name="virtual_free" type="hl">87.500G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">16</resource>
      <resource name="mem_total" type="hl">128.000G</resource>
      <resource name="slots" type="hc">16</resource>
      <resource name="mem" type="hc">128.000G</resource>
      <resource name="GPU-card" type="hc">0</resource>
      <resource name="flavour" type="hf">oak</resource>
      <resource name="noise" type="hf">3</resource>
      <resource name="qname" type="qf">mpi-only</resource>
      <resource name="hostname" type="qf">Crane3.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">100:00:00</resource>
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
      <name>mpi-only@crane1.port.example.org</name>
      <qtype>P</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">175.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">16</resource>
      <resource name="mem" type="hc">236.000G</resource>
      <resource name="GPU-card" type="hc">3</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1.990T</resource>
      <resource name="h_vmem" type="hc">239.500G</resource>
      <resource name="qname" type="qf">mpi-only</resource>
      <resource name="hostname" type="qf">crane1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">100:00:00</resource>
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
      <name>mpi-only@crane2.port.example.org</name>
      <qtype>P</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>16</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">150.000G</resource>
      <resource name="virtual_free" type="hc">100.000G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">32</resource>
      <resource name="mem_total" type="hl">256.000G</resource>
      <resource name="slots" type="qc">16</resource>
      <resource name="mem" type="hc">226.000G</resource>
      <resource name="GPU-card" type="hc">2</resource>
      <resource name="flavour" type="hf">Oak</resource>
      <resource name="tmp.disk" type="hc">1014.000G</resource>
      <resource name="h_vmem" type="hc">239.500G</resource>
      <resource name="owner" type="hf">marine</resource>
      <resource name="qname" type="qf">mpi-only</resource>
      <resource name="hostname" type="qf">crane2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">100:00:00</resource>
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
      <name>mpi-only@dock1.port.example.org</name>
      <qtype>P</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">18.750G</resource>
      <resource name="virtual_free" type="hl">21.875G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">8</resource>
      <resource name="mem_total" type="hl">32.000G</resource>
      <resource name="slots" type="hc">7</resource>
      <resource name="mem" type="hc">31.000G</resource>
      <resource name="flavour" type="hf">Alder</resource>
      <resource name="cores" type="hf">8</resource>
      <resource name="shelf" type="hf">A1</resource>
      <resource name="solo" type="hc">0.000000</resource>
      <resource name="qname" type="qf">mpi-only</resource>
      <resource name="hostname" type="qf">dock1.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">100:00:00</resource>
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
      <name>mpi-only@dock2.port.example.org</name>
      <qtype>P</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">18.750G</resource>
      <resource name="virtual_free" type="hl">21.875G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hf">6</resource>
      <resource name="mem_total" type="hl">32.000G</resource>
      <resource name="slots" type="hc">6</resource>
      <resource name="mem" type="hc">20.762G</resource>
      <resource name="flavour" type="hf">alder</resource>
      <resource name="cores" type="hf">8</resource>
      <resource name="shelf" type="hf">A2</resource>
      <resource name="solo" type="hc">1.000000</resource>
      <resource name="qname" type="qf">mpi-only</resource>
      <resource name="hostname" type="qf">dock2.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">100:00:00</resource>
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
      <name>mpi-only@dock3.port.example.org</name>
      <qtype>P</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">28.125G</resource>
      <resource name="virtual_free" type="hl">32.812G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">0.100000</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hf">40.000G</resource>
      <resource name="slots" type="qc">8</resource>
      <resource name="mem" type="hc">38.000G</resource>
      <resource name="flavour" type="hf">Birch</resource>
      <resource name="cores" type="hf">12</resource>
      <resource name="shelf" type="hf">B1</resource>
      <resource name="solo" type="hc">1.000000</resource>
      <resource name="qname" type="qf">mpi-only</resource>
      <resource name="hostname" type="qf">dock3.port.example.org</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">100:00:00</resource>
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
      <name>mpi-only@dock4.port.example.org</name>
      <qtype>P</qtype>
      <slots_used>0</slots_used>
      <slots_resv>0</slots_resv>
      <slots_total>8</slots_total>
      <load_avg>1.00000</load_avg>
      <arch>lx-amd64</arch>
      <state>a</state>
      <resource name="seats" type="gc">6</resource>
      <resource name="tickets" type="gc">2</resource>
      <resource name="region" type="gf">north</resource>
      <resource name="window" type="gf">24:00:00</resource>
      <resource name="arch" type="hl">lx-amd64</resource>
      <resource name="mem_free" type="hl">28.125G</resource>
      <resource name="virtual_free" type="hl">32.812G</resource>
      <resource name="load_avg" type="hl">1.000000</resource>
      <resource name="np_load_avg" type="hl">2.500000</resource>
      <resource name="num_proc" type="hl">12</resource>
      <resource name="mem_total" type="hl">48.000G</resource>
      <resource name="mem" type="hc">48.000G</resource>
      <resource name="flavour" type="hf">Birch</resource>
      <resource name="shelf" type="hf">B2</resource>
      <resource name="tmp.disk" type="hc">200.000G</resource>
      <resource name="qname" type="qf">mpi-only</resource>
      <resource name="hostname" type="qf">dock4.port.example.org</resource>
      <resource name="slots" type="qc">8</resource>
      <resource name="tmpdir" type="qf">/tmp</resource>
      <resource name="seq_no" type="qf">30</resource>
      <resource name="rerun" type="qf">0.000000</resource>
      <resource name="calendar" type="qf">NONE</resource>
      <resource name="s_rt" type="qf">infinity</resource>
      <resource name="h_rt" type="qf">infinity</resource>
      <resource name="s_cpu" type="qf">infinity</resource>
      <resource name="h_cpu" type="qf">100:00:00</resource>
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
    <job_list state="pending">
      <JB_job_number>6</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>stuck</JB_name>
      <JB_owner>ana</JB_owner>
      <state>qw</state>
      <JB_submission_time>2026-12-25T06:33:45</JB_submission_time>
      <slots>1</slots>
    </job_list>
  </job_info>
</job_info>
