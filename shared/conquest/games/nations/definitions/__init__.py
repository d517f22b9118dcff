"""Static data: maps, prices, scenarios and the state dataclasses."""
