"""Scene graphs as plain values. Nothing here needs Django or a database."""
