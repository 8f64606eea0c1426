"""Outside systems that the delivery ledger writes to."""
