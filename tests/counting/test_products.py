import numpy as np
import pytest
from scipy.sparse import random_array

from headsel.common.arrays import keep_top
from headsel.common.vectors import top_of_product


@pytest.mark.parametrize("k", [None, 1, 3, 100])
@pytest.mark.parametrize("density", [0, 0.05, 0.5])
def test_two_tables_side_by_side_give_the_plain_product(k, density):
    shapes = (30, 20), (20, 15), (15, 40)
    rows, table, then = (
        (random_array(shape, density=density, format="csr", random_state=seed) * 3).ceil()
        for seed, shape in enumerate(shapes)
    )
    product = rows @ table @ then
    expected = keep_top(product, k) if k else product
    found = top_of_product(rows, table, then, k=k)
    assert found.nnz == expected.nnz
    assert np.array_equal(found.toarray(), expected.toarray())
