"""The `conquest` command, the local runtime and deploy helpers."""
