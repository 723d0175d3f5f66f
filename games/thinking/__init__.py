"""The processes that the computer thinks in, so that a web server or worker never does. No Django."""
