"""Dice and coins. Screens throw them with `game.ui.dice.DiceTray`.

`kinds` and `look` are light. The rest needs numpy, and is imported only once a tray exists.
"""
