"""The Card Table: a free-form table that records actions, keeps secrets and supplies chance."""
