<?xml version='1.0'?>
<qhost xmlns:xsd="http://arc.liv.ac.uk/repos/darcs/sge/source/dist/util/resources/schemas/qhost/qhost.xsd">
 <host name='global'>
   <hostvalue name='arch_string'>-</hostvalue>
   <hostvalue name='num_proc'>-</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>-</hostvalue>
   <hostvalue name='mem_total'>-</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
 </host>
 <host name='Crane3.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>16</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>128.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='hc'>1.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>75.000G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>87.500G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>16.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>128.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>16.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>128.000G</resourcevalue>
   <resourcevalue name='GPU-card' dominance='hc'>0.000000</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>oak</resourcevalue>
   <resourcevalue name='noise' dominance='hf'>3.000000</resourcevalue>
 <queue name='express'>
   <queuevalue qname='express' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='express' name='slots_used'>0</queuevalue>
   <queuevalue qname='express' name='slots'>4</queuevalue>
   <queuevalue qname='express' name='slots_resv'>0</queuevalue>
   <queuevalue qname='express' name='state_string'></queuevalue>
 </queue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>0</queuevalue>
   <queuevalue qname='main' name='slots'>24</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='mpi-only'>
   <queuevalue qname='mpi-only' name='qtype_string'>P</queuevalue>
   <queuevalue qname='mpi-only' name='slots_used'>0</queuevalue>
   <queuevalue qname='mpi-only' name='slots'>16</queuevalue>
   <queuevalue qname='mpi-only' name='slots_resv'>0</queuevalue>
   <queuevalue qname='mpi-only' name='state_string'>s</queuevalue>
 </queue>
 <queue name='survey'>
   <queuevalue qname='survey' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='survey' name='slots_used'>0</queuevalue>
   <queuevalue qname='survey' name='slots'>3</queuevalue>
   <queuevalue qname='survey' name='slots_resv'>0</queuevalue>
   <queuevalue qname='survey' name='state_string'></queuevalue>
 </queue>
 </host>
 <host name='barge'>
   <hostvalue name='arch_string'>darwin-x64</hostvalue>
   <hostvalue name='num_proc'>6</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>24.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>darwin-x64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>14.062G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>16.406G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>6.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>24.000G</resourcevalue>
   <resourcevalue name='sensor_key' dominance='hl'>k1</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>6.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>24.000G</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>elm</resourcevalue>
   <resourcevalue name='bandwidth' dominance='hc'>2.500000</resourcevalue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>0</queuevalue>
   <queuevalue qname='main' name='slots'>0</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>4</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'></queuevalue>
 </queue>
 <queue name='survey'>
   <queuevalue qname='survey' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='survey' name='slots_used'>0</queuevalue>
   <queuevalue qname='survey' name='slots'>3</queuevalue>
   <queuevalue qname='survey' name='slots_resv'>0</queuevalue>
   <queuevalue qname='survey' name='state_string'></queuevalue>
 </queue>
 </host>
 <host name='crane1.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>32</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>256.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>150.000G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>175.000G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>32.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>256.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>31.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>236.000G</resourcevalue>
   <resourcevalue name='GPU-card' dominance='hc'>3.000000</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>Oak</resourcevalue>
   <resourcevalue name='tmp.disk' dominance='hc'>1.990T</resourcevalue>
   <resourcevalue name='h_vmem' dominance='hc'>239.500G</resourcevalue>
 <queue name='express'>
   <queuevalue qname='express' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='express' name='slots_used'>0</queuevalue>
   <queuevalue qname='express' name='slots'>4</queuevalue>
   <queuevalue qname='express' name='slots_resv'>0</queuevalue>
   <queuevalue qname='express' name='state_string'></queuevalue>
 </queue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>0</queuevalue>
   <queuevalue qname='main' name='slots'>24</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='mpi-only'>
   <queuevalue qname='mpi-only' name='qtype_string'>P</queuevalue>
   <queuevalue qname='mpi-only' name='slots_used'>0</queuevalue>
   <queuevalue qname='mpi-only' name='slots'>16</queuevalue>
   <queuevalue qname='mpi-only' name='slots_resv'>0</queuevalue>
   <queuevalue qname='mpi-only' name='state_string'></queuevalue>
 </queue>
 <queue name='survey'>
   <queuevalue qname='survey' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='survey' name='slots_used'>1</queuevalue>
   <queuevalue qname='survey' name='slots'>3</queuevalue>
   <queuevalue qname='survey' name='slots_resv'>0</queuevalue>
   <queuevalue qname='survey' name='state_string'></queuevalue>
 </queue>
 </host>
 <host name='crane2.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>32</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>256.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>150.000G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hc'>100.000G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>32.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>256.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>31.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>226.000G</resourcevalue>
   <resourcevalue name='GPU-card' dominance='hc'>2.000000</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>Oak</resourcevalue>
   <resourcevalue name='tmp.disk' dominance='hc'>1014.000G</resourcevalue>
   <resourcevalue name='h_vmem' dominance='hc'>239.500G</resourcevalue>
   <resourcevalue name='owner' dominance='hf'>marine</resourcevalue>
 <queue name='express'>
   <queuevalue qname='express' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='express' name='slots_used'>0</queuevalue>
   <queuevalue qname='express' name='slots'>4</queuevalue>
   <queuevalue qname='express' name='slots_resv'>0</queuevalue>
   <queuevalue qname='express' name='state_string'></queuevalue>
 </queue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>1</queuevalue>
   <queuevalue qname='main' name='slots'>24</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='mpi-only'>
   <queuevalue qname='mpi-only' name='qtype_string'>P</queuevalue>
   <queuevalue qname='mpi-only' name='slots_used'>0</queuevalue>
   <queuevalue qname='mpi-only' name='slots'>16</queuevalue>
   <queuevalue qname='mpi-only' name='slots_resv'>0</queuevalue>
   <queuevalue qname='mpi-only' name='state_string'></queuevalue>
 </queue>
 <queue name='survey'>
   <queuevalue qname='survey' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='survey' name='slots_used'>0</queuevalue>
   <queuevalue qname='survey' name='slots'>3</queuevalue>
   <queuevalue qname='survey' name='slots_resv'>0</queuevalue>
   <queuevalue qname='survey' name='state_string'></queuevalue>
 </queue>
 </host>
 <host name='dock1.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>8</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>32.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>18.750G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>21.875G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>8.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>32.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>7.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>31.000G</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>Alder</resourcevalue>
   <resourcevalue name='cores' dominance='hf'>8.000000</resourcevalue>
   <resourcevalue name='shelf' dominance='hf'>A1</resourcevalue>
   <resourcevalue name='solo' dominance='hc'>0.000000</resourcevalue>
 <queue name='express'>
   <queuevalue qname='express' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='express' name='slots_used'>0</queuevalue>
   <queuevalue qname='express' name='slots'>4</queuevalue>
   <queuevalue qname='express' name='slots_resv'>0</queuevalue>
   <queuevalue qname='express' name='state_string'></queuevalue>
 </queue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>1</queuevalue>
   <queuevalue qname='main' name='slots'>8</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='mpi-only'>
   <queuevalue qname='mpi-only' name='qtype_string'>P</queuevalue>
   <queuevalue qname='mpi-only' name='slots_used'>0</queuevalue>
   <queuevalue qname='mpi-only' name='slots'>8</queuevalue>
   <queuevalue qname='mpi-only' name='slots_resv'>0</queuevalue>
   <queuevalue qname='mpi-only' name='state_string'></queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>4</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'>c</queuevalue>
 </queue>
 </host>
 <host name='dock1.yard.example.org'>
   <hostvalue name='arch_string'>lx-x86</hostvalue>
   <hostvalue name='num_proc'>4</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>8.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-x86</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>4.688G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>5.469G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>4.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>8.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>4.000000</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>cedar</resourcevalue>
   <resourcevalue name='shelf' dominance='hf'>Y1</resourcevalue>
   <resourcevalue name='gateway' dominance='hf'>gate.port.example.org</resourcevalue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>0</queuevalue>
   <queuevalue qname='main' name='slots'>8</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='survey'>
   <queuevalue qname='survey' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='survey' name='slots_used'>0</queuevalue>
   <queuevalue qname='survey' name='slots'>3</queuevalue>
   <queuevalue qname='survey' name='slots_resv'>0</queuevalue>
   <queuevalue qname='survey' name='state_string'></queuevalue>
 </queue>
 </host>
 <host name='dock2.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>6</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>32.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>18.750G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>21.875G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hf'>6.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>32.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>6.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>20.762G</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>alder</resourcevalue>
   <resourcevalue name='cores' dominance='hf'>8.000000</resourcevalue>
   <resourcevalue name='shelf' dominance='hf'>A2</resourcevalue>
   <resourcevalue name='solo' dominance='hc'>1.000000</resourcevalue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>2</queuevalue>
   <queuevalue qname='main' name='slots'>8</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='mpi-only'>
   <queuevalue qname='mpi-only' name='qtype_string'>P</queuevalue>
   <queuevalue qname='mpi-only' name='slots_used'>0</queuevalue>
   <queuevalue qname='mpi-only' name='slots'>8</queuevalue>
   <queuevalue qname='mpi-only' name='slots_resv'>0</queuevalue>
   <queuevalue qname='mpi-only' name='state_string'></queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>6</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'>d</queuevalue>
 </queue>
 </host>
 <host name='dock3.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>12</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>40.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>28.125G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>32.812G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>12.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hf'>40.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>10.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>38.000G</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>Birch</resourcevalue>
   <resourcevalue name='cores' dominance='hf'>12.000000</resourcevalue>
   <resourcevalue name='shelf' dominance='hf'>B1</resourcevalue>
   <resourcevalue name='solo' dominance='hc'>1.000000</resourcevalue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>2</queuevalue>
   <queuevalue qname='main' name='slots'>8</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='mpi-only'>
   <queuevalue qname='mpi-only' name='qtype_string'>P</queuevalue>
   <queuevalue qname='mpi-only' name='slots_used'>0</queuevalue>
   <queuevalue qname='mpi-only' name='slots'>8</queuevalue>
   <queuevalue qname='mpi-only' name='slots_resv'>0</queuevalue>
   <queuevalue qname='mpi-only' name='state_string'></queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>4</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'>c</queuevalue>
 </queue>
 </host>
 <host name='dock4.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>12</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>48.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>28.125G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>32.812G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>2.500000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>12.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>48.000G</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>48.000G</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>Birch</resourcevalue>
   <resourcevalue name='shelf' dominance='hf'>B2</resourcevalue>
   <resourcevalue name='tmp.disk' dominance='hc'>200.000G</resourcevalue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>0</queuevalue>
   <queuevalue qname='main' name='slots'>8</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'>a</queuevalue>
 </queue>
 <queue name='mpi-only'>
   <queuevalue qname='mpi-only' name='qtype_string'>P</queuevalue>
   <queuevalue qname='mpi-only' name='slots_used'>0</queuevalue>
   <queuevalue qname='mpi-only' name='slots'>8</queuevalue>
   <queuevalue qname='mpi-only' name='slots_resv'>0</queuevalue>
   <queuevalue qname='mpi-only' name='state_string'>a</queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>6</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'>a</queuevalue>
 </queue>
 </host>
 <host name='pilot.port.example.org'>
   <hostvalue name='arch_string'>lx-amd64</hostvalue>
   <hostvalue name='num_proc'>6</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>12.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-amd64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>7.031G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>8.203G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>2.500000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>6.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>12.000G</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>6.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>24.000G</resourcevalue>
   <resourcevalue name='flavour' dominance='hf'>elm</resourcevalue>
   <resourcevalue name='bandwidth' dominance='hc'>10.000000</resourcevalue>
   <resourcevalue name='tmp.disk' dominance='hc'>50.000G</resourcevalue>
 <queue name='desk'>
   <queuevalue qname='desk' name='qtype_string'>IP</queuevalue>
   <queuevalue qname='desk' name='slots_used'>0</queuevalue>
   <queuevalue qname='desk' name='slots'>2</queuevalue>
   <queuevalue qname='desk' name='slots_resv'>0</queuevalue>
   <queuevalue qname='desk' name='state_string'>a</queuevalue>
 </queue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>0</queuevalue>
   <queuevalue qname='main' name='slots'>8</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'>a</queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>4</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'>a</queuevalue>
 </queue>
 </host>
 <host name='tug1.port.example.org'>
   <hostvalue name='arch_string'>lx-arm64</hostvalue>
   <hostvalue name='num_proc'>2</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>4.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-arm64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>2.344G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>2.734G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>2.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>4.000G</resourcevalue>
   <resourcevalue name='humidity' dominance='hl'>40.000000</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>1.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>1.000G</resourcevalue>
   <resourcevalue name='noise' dominance='hf'>7.000000</resourcevalue>
   <resourcevalue name='gateway' dominance='hf'>gate.yard.example.org</resourcevalue>
 <queue name='desk'>
   <queuevalue qname='desk' name='qtype_string'>IP</queuevalue>
   <queuevalue qname='desk' name='slots_used'>0</queuevalue>
   <queuevalue qname='desk' name='slots'>2</queuevalue>
   <queuevalue qname='desk' name='slots_resv'>0</queuevalue>
   <queuevalue qname='desk' name='state_string'></queuevalue>
 </queue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>1</queuevalue>
   <queuevalue qname='main' name='slots'>2</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>3</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'></queuevalue>
 </queue>
 </host>
 <host name='tug2.port.example.org'>
   <hostvalue name='arch_string'>lx-arm64</hostvalue>
   <hostvalue name='num_proc'>2</hostvalue>
   <hostvalue name='m_socket'>-</hostvalue>
   <hostvalue name='m_core'>-</hostvalue>
   <hostvalue name='m_thread'>-</hostvalue>
   <hostvalue name='load_avg'>1.00</hostvalue>
   <hostvalue name='mem_total'>4.0G</hostvalue>
   <hostvalue name='mem_used'>-</hostvalue>
   <hostvalue name='swap_total'>-</hostvalue>
   <hostvalue name='swap_used'>-</hostvalue>
   <resourcevalue name='seats' dominance='gc'>6.000000</resourcevalue>
   <resourcevalue name='tickets' dominance='gc'>2.000000</resourcevalue>
   <resourcevalue name='region' dominance='gf'>north</resourcevalue>
   <resourcevalue name='window' dominance='gf'>24:00:00</resourcevalue>
   <resourcevalue name='arch' dominance='hl'>lx-arm64</resourcevalue>
   <resourcevalue name='mem_free' dominance='hl'>2.344G</resourcevalue>
   <resourcevalue name='virtual_free' dominance='hl'>2.734G</resourcevalue>
   <resourcevalue name='load_avg' dominance='hl'>1.000000</resourcevalue>
   <resourcevalue name='np_load_avg' dominance='hl'>0.100000</resourcevalue>
   <resourcevalue name='num_proc' dominance='hl'>2.000000</resourcevalue>
   <resourcevalue name='mem_total' dominance='hl'>4.000G</resourcevalue>
   <resourcevalue name='humidity' dominance='hl'>75.000000</resourcevalue>
   <resourcevalue name='slots' dominance='hc'>2.000000</resourcevalue>
   <resourcevalue name='mem' dominance='hc'>900.000M</resourcevalue>
   <resourcevalue name='noise' dominance='hf'>5.000000</resourcevalue>
 <queue name='main'>
   <queuevalue qname='main' name='qtype_string'>BIP</queuevalue>
   <queuevalue qname='main' name='slots_used'>0</queuevalue>
   <queuevalue qname='main' name='slots'>2</queuevalue>
   <queuevalue qname='main' name='slots_resv'>0</queuevalue>
   <queuevalue qname='main' name='state_string'></queuevalue>
 </queue>
 <queue name='night'>
   <queuevalue qname='night' name='qtype_string'>BP</queuevalue>
   <queuevalue qname='night' name='slots_used'>0</queuevalue>
   <queuevalue qname='night' name='slots'>4</queuevalue>
   <queuevalue qname='night' name='slots_resv'>0</queuevalue>
   <queuevalue qname='night' name='state_string'></queuevalue>
 </queue>
 </host>
</qhost>
