"""How a kernel runs: compiling it, its vector operations, and the memory that it may take."""
