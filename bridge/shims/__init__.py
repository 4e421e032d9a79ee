"""Grid Engine's commands, carried out with HTCondor's.

All that is known of a job is in its ad. `schedd` runs HTCondor's commands and reads those ads as `tasks`.
`qsub` submits a job, or `refusals` says why not, and `waiting` opens the way for jobs that wait for others.
`qstat` (with `details`), `qacct` and `control` (qdel, qhold and qrls) are the other commands. Each of them
yields the `lines` that the real command would print.
"""
