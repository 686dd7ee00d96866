"""One function for each style of body. It builds all but the running gear."""
