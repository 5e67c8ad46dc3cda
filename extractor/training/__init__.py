"""Makes the weights. The only part of the extractor that needs torch."""
