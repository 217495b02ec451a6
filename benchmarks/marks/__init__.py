"""Random charts with the sort of mark at each pixel, from which `train_marks.py` teaches the network."""
