<?xml version='1.0'?>
<job_info  xmlns:xsd="https://github.com/hpc-gridware/clusterscheduler/raw/master/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <job_list state="running">
      <JB_job_number>1</JB_job_number>
      <JAT_prio>0.75000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>ana</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:36:06.833854</JAT_start_time>
      <queue_name>long.q@fat1.grid.example.org</queue_name>
      <slots>4</slots>
      <full_job_name>sleep</full_job_name>
      <requested_pe name="orte">4</requested_pe>
      <granted_pe name="orte">4</granted_pe>
      <master_hard_request name="disk" resource_contribution="0.000000">30G</master_hard_request>
      <hard_req_queue>*@@fat</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>3</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>ben</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:36:07.040988</JAT_start_time>
      <queue_name>quick.q@fat1.grid.example.org</queue_name>
      <slots>1</slots>
      <full_job_name>sleep</full_job_name>
      <hard_request name="link" resource_contribution="0.000000">1</hard_request>
      <hard_req_queue>*@@fat</hard_req_queue>
    </job_list>
    <job_list state="running">
      <JB_job_number>9</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>sleep</JB_name>
      <JB_owner>cy</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-31T08:36:07.573154</JAT_start_time>
      <queue_name>quick.q@fat1.grid.example.org</queue_name>
      <slots>1</slots>
      <full_job_name>sleep</full_job_name>
      <hard_request name="bw" resource_contribution="0.000000">1</hard_request>
      <hard_req_queue>*@@fat</hard_req_queue>
    </job_list>
  </queue_info>
  <job_info>
  </job_info>
</job_info>
