"""Narration interfaces, text templates and story selection shared by all games."""
