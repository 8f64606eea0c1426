"""A restaurant's tables. Locks are taken in one order: customer, order, then stock by item."""
