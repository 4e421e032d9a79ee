"""A negotiation cycle: which job gets which slot."""
