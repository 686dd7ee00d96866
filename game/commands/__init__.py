"""The subcommands of `globalrail`, one a file."""
