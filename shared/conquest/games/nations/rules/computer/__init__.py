"""The computer player, which plays nations without a seat, the aliens, and timed-out turns."""
