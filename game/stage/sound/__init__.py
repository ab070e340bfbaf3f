"""Sound: recipes become samples, a mixer adds them up, and one thread feeds the device."""
