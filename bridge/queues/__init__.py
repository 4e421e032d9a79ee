"""The exact target: a job's ad that picks, among one ad for each queue instance, those that `check` picks."""
