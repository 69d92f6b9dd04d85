"""Plain mode: line by line and append only, for screen readers and dumb terminals. It never imports Textual."""
