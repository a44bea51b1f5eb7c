"""What pages and commands both do. Each action is one transaction."""
