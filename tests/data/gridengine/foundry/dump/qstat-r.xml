<?xml version='1.0'?>
<job_info  xmlns:xsd="https://github.com/hpc-gridware/clusterscheduler/raw/master/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <job_list state="running">
      <JB_job_number>3</JB_job_number>
      <JAT_prio>0.75000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>cy</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:30:04.100785</JAT_start_time>
      <queue_name>quick.q@old1.grid.example.org</queue_name>
      <slots>4</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="smp">4</requested_pe>
      <granted_pe name="smp">4</granted_pe>
      <hard_request name="mem_free" resource_contribution="0.000000">2G</hard_request>
      <hard_request name="seat" resource_contribution="0.000000">1</hard_request>
      <def_hard_request name="bw">0.5</def_hard_request>
      <hard_req_queue>*@@old</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>6</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>cy</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:30:04.216954</JAT_start_time>
      <queue_name>long.q@edge1.grid.example.org</queue_name>
      <slots>1</slots>
      <full_job_name>sleep</full_job_name>
      <hard_request name="bw" resource_contribution="0.000000">1</hard_request>
      <hard_request name="mem_free" resource_contribution="0.000000">6G</hard_request>
      <hard_req_queue>*@@edge</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>8</JB_job_number>
      <JAT_prio>0.41667</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>dee</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:30:04.310019</JAT_start_time>
      <queue_name>main.q@viz1.grid.example.org</queue_name>
      <slots>2</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="ompi">2</requested_pe>
      <granted_pe name="ompi">2</granted_pe>
      <master_hard_request name="disk" resource_contribution="0.000000">30G</master_hard_request>
      <master_hard_request name="link" resource_contribution="0.000000">1</master_hard_request>
      <def_hard_request name="bw">0.5</def_hard_request>
      <hard_req_queue>*@@viz</hard_req_queue>
    </job_list>
  </queue_info>
  <job_info>
  </job_info>
</job_info>
