"""Singer Studio: an open singing editor."""
