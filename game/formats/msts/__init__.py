"""Microsoft Train Simulator and Open Rails files: `.con`, `.eng` and `.wag`."""
