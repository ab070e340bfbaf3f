"""The application: the engine and the network, wired to screens, devices and disk."""
