"""Scorekeeper’s own JSON and CSV. Every released version must stay readable."""
