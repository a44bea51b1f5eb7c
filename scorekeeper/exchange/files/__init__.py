"""Bytes to rows of cells, whatever program saved them."""
