"""`measures` plays the games, `findings` weighs them, and `report` and `page` tell the designer."""
