"""What a long-running process needs, whatever it serves: time, jobs, workers, logs and health."""
