"""The tools that keep config/locale/ in step with the source. They need Babel; the running site does not."""
