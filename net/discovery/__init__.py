"""Tables on the local network: announced through zeroconf, and pinged to see that they live."""
