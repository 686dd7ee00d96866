"""What `globalrail bench` measures."""
