"""Estates in words: `log.py` tells its events, and `terms.py` names its things."""
