"""Reads stories from news sources, and derives the week's board and the day's weather from them."""
