"""What the commands share: their arguments, their printing, and the loop that plays a drill."""
