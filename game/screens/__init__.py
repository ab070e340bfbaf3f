"""The screens: what a player sees and presses. No screen holds a rule."""
