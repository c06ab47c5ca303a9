"""The outside world, one translation point each."""
