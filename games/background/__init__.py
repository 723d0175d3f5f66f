"""How background work is run and retried. The features supply the jobs."""
