"""Realms: seasons, crests, alliances and vassals. See docs/realms.md."""
