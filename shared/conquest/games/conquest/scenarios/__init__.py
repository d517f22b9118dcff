"""The JSON scenario format for resolving and verifying one turn of Conquest."""
