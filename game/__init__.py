"""The application: command line, window, file formats, screens and editors."""

VERSION = "0.1.0"
