"""Keeps one pull request with the migration up to date."""
