"""The day's weather: heat, three cards and local events, dealt from the day before."""
