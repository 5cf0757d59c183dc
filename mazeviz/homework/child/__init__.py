"""The code that runs in child processes: a keeper, and under it a worker with a student's file."""
