"""Ad-hoc Cypher: read-only, within limits, and with the same answers on both stores."""
