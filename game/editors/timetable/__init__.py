"""The timetable and activity editor."""
