"""What belongs to a person in every server."""
