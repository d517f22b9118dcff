"""Classifies a headline: its event, the location of that event, and the cities that it is about."""
