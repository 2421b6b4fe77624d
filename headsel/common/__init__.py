"""Small tools that every layer uses. Nothing here knows about news."""
