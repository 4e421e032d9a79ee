<?xml version='1.0'?>
<job_info  xmlns:xsd="https://github.com/hpc-gridware/clusterscheduler/raw/master/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <job_list state="running">
      <JB_job_number>1</JB_job_number>
      <JAT_prio>0.75000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>cy</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:34:05.297758</JAT_start_time>
      <queue_name>main.q@n2.grid.example.org</queue_name>
      <slots>4</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="ompi">4</requested_pe>
      <granted_pe name="ompi">4</granted_pe>
      <master_hard_request name="accel" resource_contribution="0.000000">1</master_hard_request>
      <master_hard_request name="bw" resource_contribution="0.000000">1</master_hard_request>
      <slave_hard_request name="mem_free" resource_contribution="0.000000">1G</slave_hard_request>
      <def_hard_request name="bw">0.5</def_hard_request>
      <hard_req_queue>*@@n</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>3</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>ana</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:34:05.453009</JAT_start_time>
      <queue_name>quick.q@n2.grid.example.org</queue_name>
      <slots>2</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="scatter">2</requested_pe>
      <granted_pe name="scatter">2</granted_pe>
      <hard_request name="lic" resource_contribution="0.000000">1</hard_request>
      <def_hard_request name="bw">0.5</def_hard_request>
      <hard_req_queue>*@@n</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>4</JB_job_number>
      <JAT_prio>0.75000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>ana</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:34:05.526524</JAT_start_time>
      <queue_name>main.q@acc1.grid.example.org</queue_name>
      <slots>4</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="smp">4</requested_pe>
      <granted_pe name="smp">4</granted_pe>
      <master_hard_request name="accel" resource_contribution="0.000000">1</master_hard_request>
      <master_hard_request name="mem_free" resource_contribution="0.000000">6G</master_hard_request>
      <def_hard_request name="bw">0.5</def_hard_request>
      <hard_req_queue>*@@acc</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>5</JB_job_number>
      <JAT_prio>0.75000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>cy</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:34:05.602627</JAT_start_time>
      <queue_name>main.q@edge2.grid.example.org</queue_name>
      <slots>4</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="ompi">4</requested_pe>
      <granted_pe name="ompi">4</granted_pe>
      <master_hard_request name="lic" resource_contribution="0.000000">1</master_hard_request>
      <master_hard_request name="mem_free" resource_contribution="0.000000">4G</master_hard_request>
      <def_hard_request name="bw">0.5</def_hard_request>
      <hard_req_queue>*@@edge</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>6</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>ben</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:34:05.685374</JAT_start_time>
      <queue_name>main.q@edge1.grid.example.org</queue_name>
      <slots>2</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="pairs">2</requested_pe>
      <granted_pe name="pairs">2</granted_pe>
      <master_hard_request name="seat" resource_contribution="0.000000">1</master_hard_request>
      <slave_hard_request name="mem_free" resource_contribution="0.000000">1G</slave_hard_request>
      <def_hard_request name="bw">0.5</def_hard_request>
      <hard_req_queue>*@@edge</hard_req_queue>
    </job_list>
  </queue_info>
  <job_info>
  </job_info>
</job_info>
