"""What forms share. Each of the others stands beside its view."""
