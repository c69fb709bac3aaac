"""One request to Discord: drawing it, pacing it, sending it, and what its errors mean."""
