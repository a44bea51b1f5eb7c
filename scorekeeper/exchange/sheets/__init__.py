"""Other people’s score sheets: rows of cells to games."""
