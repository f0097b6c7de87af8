"""Files in, plain records out: readers, the samples, the catalogue of real data, scores."""
