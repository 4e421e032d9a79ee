"""Every command that `condor_submit` 25 takes. A live test holds these tables to the real program.

The first tables hold the commands that do no more than set one job attribute, which is also their other name.
"""

from __future__ import annotations

import re
from collections.abc import Iterable


def _table(text: str) -> dict[str, str]:
    """Commands and their attributes. `a_b` alone stands for `a_b:AB`, with each word in capitals."""
    pairs = (word.partition(":") for word in text.split())
    return {command: name or command.title().replace("_", "") for command, _, name in pairs}


EXPRESSIONS = _table("""
    periodic_hold periodic_hold_reason periodic_hold_subcode:PeriodicHoldSubCode periodic_release
    periodic_remove periodic_vacate on_exit_hold on_exit_hold_reason on_exit_hold_subcode:OnExitHoldSubCode
    on_exit_remove allowed_execute_duration allowed_job_duration leave_in_queue:LeaveJobInQueue
    job_lease_duration job_max_vacate_time max_job_retirement_time next_job_start_delay want_graceful_removal
    concurrency_limits_expr:ConcurrencyLimits deferral_time stack_size keep_claim_idle
    noop_job:IsNoopJob noop_job_exit_code noop_job_exit_signal max_transfer_input_mb:MaxTransferInputMB
    max_transfer_output_mb:MaxTransferOutputMB max_idle:JobMaterializeMaxIdle
    materialize_max_idle:JobMaterializeMaxIdle max_materialize:JobMaterializeLimit
    file_remaps buffer_files buffer_size buffer_block_size
""")
INTEGERS = _table("""
    core_size job_machine_attrs_history_length match_list_length:LastMatchListLength dagman_job_id:DAGManJobId
    kill_sig_timeout
""")
SWITCHES = _table("""
    want_io_proxy:WantIOProxy want_job_networking transfer_container container_is_common transfer_executable
    encrypt_execute_directory preserve_relative_paths run_as_owner load_profile log_xml:UserLogUseXML
    erase_output_and_error_on_restart stream_input:StreamIn stream_output:StreamOut stream_error:StreamErr
    docker_override_entrypoint docker_send_credentials manifest:ManifestDesired skip_if_dataflow
""")
TEXTS = _table("""
    description:JobDescription notify_user kill_sig remove_kill_sig hold_kill_sig job_ad_information_attrs
    job_machine_attrs remote_initialdir:RemoteIwd transfer_checkpoint_files:TransferCheckpoint
    checkpoint_destination output_destination docker_network_type docker_pull_policy transfer_plugins
    encrypt_input_files encrypt_output_files dont_encrypt_input_files dont_encrypt_output_files
    cron_minute cron_hour cron_day_of_month cron_month cron_day_of_week project_name primary_unix_group
    ulog_execute_attrs:UserLogExecuteEventAttrs dag_node_name:DAGNodeName submit_event_notes
    submit_event_user_notes manifest_dir jar_files parallel_script_shadow parallel_script_starter
    fetch_files compress_files append_files local_files aws_region:AWSRegion
""")
UNQUOTED_TEXTS = _table("""
    batch_name:JobBatchName batch_id:JobBatchId jobset:JobSetName container_target_dir mount_under_scratch
    starter_debug:JobStarterDebug
""")

# The rest have rules of their own, or concern neither matching nor policy and set no attribute here.
_OTHERS = """
    universe executable shell arguments environment getenv input output error log initialdir hold priority
    notification email_attributes requirements rank request_cpus request_memory request_disk request_gpus
    require_gpus gpus_minimum_capability gpus_maximum_capability gpus_minimum_memory gpus_minimum_runtime
    cuda_version image_size disk_usage memory_usage machine_count nice_user accounting_group
    accounting_group_user concurrency_limits max_retries retry_until success_exit_code checkpoint_exit_code
    deferral_window deferral_prep_time cron_window cron_prep_time docker_image container_image
    should_transfer_files when_to_transfer_output transfer_input_files transfer_output_files
    transfer_output_remaps transfer_input transfer_output transfer_error grid_resource
    retry_request_memory retry_request_memory_max retry_request_memory_increase retry_request_disk
    on_evict_checks common_input_files transfer_common_input public_input_files output_directory dagman_log
    starter_log submit_event_notes_attrs container_service_names copy_to_spool skip_filechecks
    interactive_executable interactive_args allow_arguments_v1 allow_environment_v1 arguments2 environment2
    java_vm_args java_vm_arguments java_vm_arguments2 rendezvousdir suspend_job_at_exec
    tool_daemon_cmd tool_daemon_args tool_daemon_arguments tool_daemon_arguments2 tool_daemon_input
    tool_daemon_output tool_daemon_error
    x509userproxy use_x509userproxy delegate_job_gsi_credentials_lifetime use_scitokens scitokens_file
    use_oauth_services send_credential aws_access_key_id_file aws_secret_access_key_file
    s3_access_key_id_file s3_secret_access_key_file gs_access_key_id_file gs_secret_access_key_file
    submit_warn_empty_matches submit_fail_empty_matches submit_warn_duplicate_matches
    submit_allow_duplicate_matches submit_match_directories submit_warn_empty_fields submit_fail_empty_fields
    vm_type vm_memory vm_vcpus vm_disk vm_macaddr vm_checkpoint vm_networking vm_networking_type vm_vnc
    vm_no_output_vm xen_kernel xen_initrd xen_root xen_kernel_params
    remote_universe remote_remote_universe remote_grid_resource remote_remote_grid_resource
    arc_application arc_data_staging arc_resources arc_rte
    batch_extra_submit_args batch_project batch_queue batch_runtime cloud_label_names
    azure_admin_key azure_admin_username azure_auth_file azure_image azure_location azure_size
    gce_account gce_auth_file gce_image gce_json_file gce_machine_type gce_metadata gce_metadata_file
    gce_preemptible ec2_access_key_id ec2_secret_access_key ec2_ami_id ec2_availability_zone
    ec2_block_device_mapping ec2_ebs_volumes ec2_elastic_ip ec2_iam_profile_arn ec2_iam_profile_name
    ec2_instance_type ec2_keypair ec2_keypair_file ec2_parameter_names ec2_security_groups ec2_security_ids
    ec2_spot_price ec2_tag_names ec2_user_data ec2_user_data_file ec2_vpc_ip ec2_vpc_subnet
"""
_OTHER_SPELLINGS = """
    JobUniverse Cmd Args Env get_env stdin stdout stderr UserLog initial_dir job_iwd Iwd prio JobPrio
    JobNotification EmailAttributes preferences RequestCpus RequestMemory RequestDisk RequestGPUs RequireGPUs
    GPUsMinCapability GPUsMaxCapability GPUsMinMemory GPUsMinRuntime CUDAVersion ImageSize DiskUsage
    MachineCount node_count NodeCount WantParallelScheduling NiceUser AccountingGroup AcctGroupUser
    JobMaxRetries JobSuccessExitCode SuccessCheckpointExitCode DeferralWindow DeferralPrepTime CronWindow
    CronPrepTime DockerImage ContainerImage ShouldTransferFiles WhenToTransferOutput TransferInputFiles
    TransferOutputFiles TransferOutputRemaps TransferIn TransferOut TransferErr GridResource TransformOnEvict
    PublicInputFiles OutputDirectory DAGManNodesLog JobStarterLog ContainerServiceNames CopyToSpool JavaVMArgs
    rendezvous_dir rendezvousdirectory rendezvous_directory use_scitoken ScitokensFile UseOAuthServices
    DelegateJobGSICredentialsLifetime JobVMType JobVMMemory ec2_key_pair_file WantNameTag BatchQueue
    BatchProject BatchRuntime BatchExtraSubmitArgs SubmitWarnEmptyMatches SubmitFailEmptyMatches
    SubmitWarnDuplicateMatches SubmitAllowDuplicateMatches SubmitMatchDirectories SubmitWarnEmptyFields
    SubmitFailEmptyFields
"""

SIMPLE = EXPRESSIONS | INTEGERS | SWITCHES | TEXTS | UNQUOTED_TEXTS
COMMANDS = (*SIMPLE, *_OTHERS.split())
"""Each command under its usual name."""

CUSTOM_REQUEST = re.compile(r"(?ai)request_(?!(?:cpus?|gpus?|memory|disk|gpus?_memory)$|_)(\w{2,})")

_KEYS = frozenset(map(str.lower, [*COMMANDS, *SIMPLE.values(), *_OTHER_SPELLINGS.split()]))
_FAMILIES = re.compile(
    r"(ec2_tag|ec2_parameter|cloud_label|transform_?body)_\w+|\w+_container_port|.*\..*"
    r"|\w+_oauth_(permissions|resource|options)(_\w+)?"
)


def is_command(name: str, extended: Iterable[str] = ()) -> bool:
    """Whether `condor_submit` acts on this name. `extended` holds the site's own commands, in lower case."""
    key = name.lower()
    return key in _KEYS or key in extended or bool(_FAMILIES.fullmatch(key) or CUSTOM_REQUEST.fullmatch(key))
