"""Tables over UDP. The table code takes bytes and `now`; only `transport` owns a socket."""
