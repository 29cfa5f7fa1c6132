"""A result as text, JSON, Markdown or a page."""
