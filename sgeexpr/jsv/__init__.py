"""A job submission verifier (JSV), which sits in front of every job and so accepts whenever it is in doubt.

`protocol` keeps in step with Grid Engine's lines, and `verifier` judges each job within a deadline.
"""
