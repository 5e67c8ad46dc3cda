"""Users' files as documents."""
