"""Who is whose friend, where they are, and invitations to a table."""
