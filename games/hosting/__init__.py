"""What keeps a site well without its operator: daily backups, the status panel, and the heartbeat URL."""
