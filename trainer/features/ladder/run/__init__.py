"""The endless run of made-up villains."""
