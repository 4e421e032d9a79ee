"""Grid Engine's conditions as ClassAd trees, for both targets.

Every tree prints to the same meaning in old and new syntax, and stays within HTCondor's limits on depth.
"""
