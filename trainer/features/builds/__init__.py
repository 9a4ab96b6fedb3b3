"""Builds: the player states what every hand does at one decision."""
