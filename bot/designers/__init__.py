"""What a designer needs: a game to start from, the contract that it must keep, and a playtest."""
