"""The daily games, Where's Marco and Bullshit. See docs/daily.md."""
