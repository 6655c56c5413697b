"""Row equivalence, eigenvalues, and the notation of matrices."""
