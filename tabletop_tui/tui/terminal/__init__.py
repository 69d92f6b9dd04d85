"""What lies between Textual and a real terminal. Nothing else reaches past Textual's public API."""
