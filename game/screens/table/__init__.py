"""What every game's board is built on, and the dialogs that it shares with the lobby."""
