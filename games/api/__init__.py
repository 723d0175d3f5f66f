"""The JSON API: parse, call a service, describe the result. docs/developers/api.md is its manual."""
