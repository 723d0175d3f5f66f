"""What `seed_demo` fills a site with."""
