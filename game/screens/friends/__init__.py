"""Friends on screen: the list, adding one, and invitations to a table."""
