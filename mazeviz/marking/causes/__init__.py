"""Why a submission is wrong. Nothing is named as a cause unless a run has proved it.

a failure ─► symptoms, maze_symptoms, experiments ─► a clue ─► repair ─► replay ─► a finding
"""
