"""The community server: one node, one database, and a service for each thing that it offers."""
