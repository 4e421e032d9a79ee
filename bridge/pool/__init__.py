"""The translation for a real pool, which has a slot for each host and no queues.

For a job, `resources` and `criteria` make its conditions, `booking` and `gpus` its amounts, and `translate`
puts them together. For a host, `sizes` says what it has, `hosts` what it advertises and demands, and `files`
writes that as configuration. `unmapped_policy` lists what the configuration does not carry over.
"""
