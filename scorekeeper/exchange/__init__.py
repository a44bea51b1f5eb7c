"""Files in and out: bytes to records and back, with no database."""
