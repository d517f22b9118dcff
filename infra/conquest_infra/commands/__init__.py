"""CLI commands. Each module exports a Typer `app`, and defers slow imports until its command runs."""
