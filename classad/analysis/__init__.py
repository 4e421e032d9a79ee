"""Why a job matches the slots that it does, and what would change that."""
