"""What belongs to the whole site: settings, URLs, the server, the look, and shared parts of pages."""

VERSION = "1.1.0"
