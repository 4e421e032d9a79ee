<?xml version='1.0'?>
<job_info  xmlns:xsd="http://arc.liv.ac.uk/repos/darcs/sge/source/dist/util/resources/schemas/qstat/qstat.xsd">
  <queue_info>
    <job_list state="running">
      <JB_job_number>1</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>alone</JB_name>
      <JB_owner>ana</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
      <queue_name>main@dock1.port.example.org</queue_name>
      <slots>1</slots>
      <full_job_name>alone</full_job_name>
      <hard_request name="solo" resource_contribution="0.000000">TRUE</hard_request>
      <hard_req_queue>main@dock1.port.example.org</hard_req_queue>
      <binding>NONE</binding>
    </job_list>
    <job_list state="running">
      <JB_job_number>2</JB_job_number>
      <JAT_prio>0.75000</JAT_prio>
      <JB_name>wide</JB_name>
      <JB_owner>ben</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
      <queue_name>main@dock2.port.example.org</queue_name>
      <slots>4</slots>
      <full_job_name>wide</full_job_name>
      <requested_pe name="pairs">4</requested_pe>
      <granted_pe name="pairs">4</granted_pe>
      <hard_request name="mem" resource_contribution="0.000000">5G</hard_request>
      <hard_request name="seats" resource_contribution="0.000000">1</hard_request>
      <hard_req_queue>main@dock2.port.example.org</hard_req_queue>
      <hard_req_queue>main@dock3.port.example.org</hard_req_queue>
      <binding>NONE</binding>
    </job_list>
    <job_list state="running">
      <JB_job_number>3</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>cards</JB_name>
      <JB_owner>cy</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
      <queue_name>survey@crane1.port.example.org</queue_name>
      <slots>1</slots>
      <full_job_name>cards</full_job_name>
      <hard_request name="GPU-card" resource_contribution="0.000000">1</hard_request>
      <hard_request name="mem" resource_contribution="0.000000">20G</hard_request>
      <hard_request name="tickets" resource_contribution="0.000000">1</hard_request>
      <hard_req_queue>survey@crane1.port.example.org</hard_req_queue>
      <binding>NONE</binding>
    </job_list>
    <job_list state="running">
      <JB_job_number>4</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>small</JB_name>
      <JB_owner>eli</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
      <queue_name>main@tug1.port.example.org</queue_name>
      <slots>1</slots>
      <full_job_name>small</full_job_name>
      <hard_request name="mem" resource_contribution="0.000000">2G</hard_request>
      <hard_req_queue>main@tug1.port.example.org</hard_req_queue>
      <binding>NONE</binding>
    </job_list>
    <job_list state="running">
      <JB_job_number>5</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>plain</JB_name>
      <JB_owner>dee</JB_owner>
      <state>r</state>
      <JAT_start_time>2026-12-25T06:33:45</JAT_start_time>
      <queue_name>main@crane2.port.example.org</queue_name>
      <slots>1</slots>
      <full_job_name>plain</full_job_name>
      <hard_request name="owner" resource_contribution="0.000000">marine</hard_request>
      <hard_request name="mem" resource_contribution="0.000000">30G</hard_request>
      <hard_request name="virtual_free" resource_contribution="0.000000">100G</hard_request>
      <hard_req_queue>main@crane2.port.example.org</hard_req_queue>
      <binding>NONE</binding>
    </job_list>
  </queue_info>
  <job_info>
    <job_list state="pending">
      <JB_job_number>6</JB_job_number>
      <JAT_prio>0.25000</JAT_prio>
      <JB_name>stuck</JB_name>
      <JB_owner>ana</JB_owner>
      <state>qw</state>
      <JB_submission_time>2026-12-25T06:33:45</JB_submission_time>
      <queue_name></queue_name>
      <slots>1</slots>
      <full_job_name>stuck</full_job_name>
      <hard_request name="flavour" resource_contribution="0.000000">teak</hard_request>
      <binding>NONE</binding>
    </job_list>
  </job_info>
</job_info>
