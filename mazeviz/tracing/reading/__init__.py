"""What a trace means as a search. Nothing else infers any of this.

calls ─► changes ─► success ─► variables ─► positions ─► arguments ─► choices ─► tries ─► steps
"""
