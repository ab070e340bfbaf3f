"""QUIC links between devices that know each other by key."""
