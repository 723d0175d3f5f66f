"""The channels that send each event at once, over HTTP: Web Push and webhooks."""
