"""What tests and benchmarks share: stand-ins, fixtures and ways to run the product."""
