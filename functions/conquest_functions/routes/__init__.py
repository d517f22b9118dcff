"""Each module here adds its `router` to the API."""
