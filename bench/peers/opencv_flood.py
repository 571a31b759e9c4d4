"""Floods a grid from its treasure with OpenCV, and prints how many cells that covers. Only the flood is timed."""

import statistics
import sys
import time

import cv2
import numpy as np

cells = np.load(sys.argv[1])
row, column = (int(index) for index in np.argwhere(cells < 0)[0])
times = []
for _ in range(3):
    image = (cells > 0).astype(np.uint8)
    mask = np.zeros((image.shape[0] + 2, image.shape[1] + 2), np.uint8)
    began = time.perf_counter()
    covered = cv2.floodFill(image, mask, (column, row), (2,), flags=4)[0]
    times.append(time.perf_counter() - began)
print("seconds", statistics.median(times), file=sys.stderr)
print(covered)
