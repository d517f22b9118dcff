"""HTTP infrastructure that all routes share."""
