"""Best lines with the stock known, and odds and reviews with it hidden."""
