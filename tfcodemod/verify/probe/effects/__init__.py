"""Records what the program prints, logs and writes, and how it fails."""
