"""The hands-on discovery that opens each step of the course."""
