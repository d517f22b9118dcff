"""Verifies a war's record independently of the site that published it. See docs/fairness.md."""
