"""The application's end of a table: its session, and the threads and process that serve it."""
