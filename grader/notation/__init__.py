"""Read what students type."""
