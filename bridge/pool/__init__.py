"""The target for a real pool, which has a slot for each host and no queues.

A job's side: `criteria` are its conditions, `booking` its amounts, and `placing` puts them together.
A host's side: `sizes` is what it has, `hosts` what it advertises and demands, and `files` writes that out.
"""
