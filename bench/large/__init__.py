"""Time and memory on grids that are larger than the memory allowed, and on Dask."""
