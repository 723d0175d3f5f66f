"""The JSON API: parse, call a service, describe the result. docs/api.md is its manual."""
