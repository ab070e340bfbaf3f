"""Tables over UDP. The table code takes bytes and `now`; sockets are at the edges."""
