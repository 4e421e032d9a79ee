"""The submit commands that name files: the program, its container, and what is transferred."""

from __future__ import annotations

import os
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from classad import limits
from classad.macros.lines import Line
from classad.submit.draft import KIB, MIB, Draft, Universe

NO_EXECUTABLE = 'the job has no "executable"'

_TRANSFER_MODES = {"YES": "YES", "TRUE": "YES", "NO": "NO", "FALSE": "NO", "IF_NEEDED": "IF_NEEDED"}
_MODES_ALLOWED_WHEN = {
    "ON_EXIT": ("IF_NEEDED", "YES"),
    "ON_SUCCESS": ("IF_NEEDED", "YES"),
    "ON_EXIT_OR_EVICT": ("YES",),
}
_NEVER_TRANSFERRED = ("docker:", "oras:", "/cvmfs/")


def apply_folder(job: Draft, folder: Path) -> None:
    home = job.text("initialdir", "Iwd", "initial_dir", "job_iwd")
    job.set(Iwd=os.path.abspath(folder / (home or "")))


def apply_streams(job: Draft) -> None:
    log = job.text("log", "UserLog")
    job.set(UserLog=log and os.path.join(str(job.value("Iwd")), log))
    for name, command in (("In", "input"), ("Out", "output"), ("Err", "error")):
        job.set(**{name: job.text(command, "std" + name) or "/dev/null"})


def apply_files(job: Draft, folder: Path, size_of: Callable[[str], int]) -> None:
    """Sizes come from the files that are here. They feed the default `RequestDisk`."""
    executable = "/bin/sh" if job.text("shell") else job.text("executable", "Cmd")
    in_the_cloud = str(job.value("GridResource")).lower().startswith(("ec2", "gce", "azure"))
    if not (executable or any(_images(job)) or job.metronome or in_the_cloud):
        raise job.queue.error(NO_EXECUTABLE)
    program = os.path.abspath(folder / executable) if executable else ""
    home = str(job.value("Iwd"))
    job.set(Cmd=executable if job.value("TransferExecutable") is False else program)
    inputs = _listed(job.text("transfer_input_files", "TransferInputFiles"))
    outputs = _listed(job.text("transfer_output_files", "TransferOutputFiles"))
    inputs += _container(job)
    _transfer_mode(job, lists_files=bool(inputs or outputs))
    is_listed = bool(inputs)
    if job.universe is Universe.JAVA and job.value("ShouldTransferFiles") != "NO":
        inputs += _java_files(job, inputs)
    job.set(TransferInput=",".join(inputs) if is_listed else None)
    job.set(
        TransferOutput=",".join(outputs)
        if job.command("transfer_output_files", "TransferOutputFiles")
        else None
    )
    if job.switch("transfer_input", "TransferIn") is not False:
        inputs.append(str(job.value("In")))
    size = size_of(program)
    total = size + sum(size_of(os.path.join(home, name)) for name in inputs if "://" not in name)
    job.set(ExecutableSize=size, ImageSize=size, DiskUsage=total, TransferInputSizeMB=-(-total * KIB // MIB))
    job.set_size("ImageSize", job.command("image_size", "ImageSize"), KIB)
    job.set_size("DiskUsage", job.command("disk_usage", "DiskUsage"), KIB)
    remaps = job.text("transfer_output_remaps", "TransferOutputRemaps")
    job.set(TransferOutputRemaps=remaps and remaps.strip('"'))
    if (code := job.integer("checkpoint_exit_code", "SuccessCheckpointExitCode")) is not None:
        job.set(SuccessCheckpointExitCode=code, WantFTOnCheckpoint=True)


def _listed(text: str | None) -> list[str]:
    return [name for name in map(str.strip, (text or "").strip('"').split(",")) if name]


def _java_files(job: Draft, inputs: list[str]) -> list[str]:
    """Make the slot's own `java` the program, and return the class file and jars as further inputs.

    `condor_submit` writes them into `TransferInput` only if the job lists other inputs too.
    """
    program = str(job.value("Cmd"))
    job.set(Cmd="java", TransferExecutable=False)
    return [program] * (program not in inputs) + _listed(job.text("jar_files", "JarFiles"))


def kibibytes(path: str) -> int:
    """The size of a file, or of all that a folder holds."""
    inside = (os.path.join(folder, name) for folder, _, names in os.walk(path) for name in names)
    files = filter(os.path.isfile, [path, *islice(inside, limits.MAX_SIZED_FILES)])
    return -(-sum(map(os.path.getsize, files)) // KIB)


def _images(job: Draft) -> tuple[str | None, str | None]:
    docker, image = job.text("docker_image", "DockerImage"), job.text("container_image", "ContainerImage")
    return docker and docker.strip('"'), image


def _container(job: Draft) -> list[str]:
    """Set the job's container, and return the image if it has to be transferred."""
    docker, image = _images(job)
    if image and (docker or job.runtime == "docker"):
        raise job.queue.error("container_image goes with neither docker_image nor the docker universe")
    job.set(DockerImage=docker, ContainerImage=image)
    if job.runtime or not (docker or image):
        return []
    if not image or image.startswith("docker:"):
        kind = "WantDockerImage"
    else:
        kind = "WantSIF" if image.endswith(".sif") else "WantSandboxImage"
    job.runtime = "container"
    job.set(WantContainer=True, **{kind: True})
    if not image or image.startswith(_NEVER_TRANSFERRED) or job.value("TransferContainer") is False:
        return []
    job.set(ContainerImage=image.rstrip("/").rpartition("/")[2])
    return [image]


def _transfer_mode(job: Draft, *, lists_files: bool) -> None:
    when = job.command("when_to_transfer_output", "WhenToTransferOutput")
    moment = when.text.upper() if when else "ON_EXIT"
    if when and moment not in _MODES_ALLOWED_WHEN:
        raise when.error(f"when_to_transfer_output must be one of {', '.join(_MODES_ALLOWED_WHEN)}")
    mode = _MODES_ALLOWED_WHEN[moment][0]
    asked = job.command("should_transfer_files", "ShouldTransferFiles")
    if job.universe is Universe.VM:
        asked = Line("YES")
    if asked := asked or job.setting("SUBMIT_DEFAULT_SHOULD_TRANSFER_FILES"):
        if asked.text.upper() not in _TRANSFER_MODES:
            raise asked.error(f'should_transfer_files is YES, NO or IF_NEEDED, not "{asked.text[:60]}"')
        mode = _TRANSFER_MODES[asked.text.upper()]
        if mode == "NO" and lists_files:
            raise asked.error("files are listed for transfer, but should_transfer_files is NO")
        if when and mode not in _MODES_ALLOWED_WHEN[moment]:
            raise when.error(f"output cannot be transferred {moment} if should_transfer_files is {mode}")
    domain = job.setting("FILESYSTEM_DOMAIN")
    job.set(ShouldTransferFiles=mode, WhenToTransferOutput=None if mode == "NO" else moment)
    job.set(FileSystemDomain=domain.text if domain and mode != "YES" else None)
