"""Other people's files, one way through: see "An import" in docs/programming/architecture.md."""
