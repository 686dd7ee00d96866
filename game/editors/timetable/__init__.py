"""The timetable editor."""
