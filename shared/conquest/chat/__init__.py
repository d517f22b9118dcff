"""Chat ("table talk"): one room for each war, with players' messages and Marco's announcements."""
