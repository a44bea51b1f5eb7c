"""Forms: they keep what was typed as text, and read it into records on request."""
