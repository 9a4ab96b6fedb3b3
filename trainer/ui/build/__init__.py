"""The builder: the view in which a player sets what every hand does at one node."""
