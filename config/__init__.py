"""Settings, URLs, the ASGI application and the console entry point."""
