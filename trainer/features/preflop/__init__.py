"""Play before the flop: its drills, builds, explorer and printed solutions."""
