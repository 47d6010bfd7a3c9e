"""The table: keeps a page in step with a Game. The page's own source is in js/."""
