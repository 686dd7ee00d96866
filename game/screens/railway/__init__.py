"""The screens of a working railway: jobs, the map, the debrief, replay and autosave."""
