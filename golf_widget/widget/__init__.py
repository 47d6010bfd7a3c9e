"""The table as a widget: traits and messages over a Session. The page's own source is in js/."""
