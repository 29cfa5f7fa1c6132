"""Takes chance out of a run: seeds, orders and races."""
