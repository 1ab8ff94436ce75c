"""Dynamic time warping."""

import numpy as np
from numpy.typing import NDArray


def warping_path(cost: NDArray[np.floating]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The cheapest path through `cost`, (N, M), from corner to corner, as rows and columns."""
    total = np.cumsum(cost, axis=1, dtype=np.float64)
    for row in range(1, len(cost)):
        above = total[row - 1]
        entering = np.minimum(above, np.concatenate([[np.inf], above[:-1]])) + cost[row]
        # Moving along the row is a running minimum, once the row's own sums are taken out.
        total[row] += np.minimum.accumulate(entering - total[row])
    path = [(cost.shape[0] - 1, cost.shape[1] - 1)]
    while path[-1] != (0, 0):
        row, column = path[-1]
        before = ((row - 1, column - 1), (row - 1, column), (row, column - 1))
        path.append(min((cell for cell in before if min(cell) >= 0), key=total.__getitem__))
    rows, columns = np.array(path[::-1]).T
    return rows, columns
