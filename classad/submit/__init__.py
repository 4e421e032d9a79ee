"""Submit files, and the job ads that `condor_submit` makes of them."""
