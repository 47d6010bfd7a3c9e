"""Small helpers that several layers share, and that know nothing of Golf."""
