"""What pages and commands both do to the stored games."""
