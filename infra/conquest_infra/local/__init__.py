"""The local runtime: one process that emulates the AWS services in template.yaml and calls the same handlers."""
