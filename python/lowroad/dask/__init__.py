"""Fields of grids that no one machine holds, with the very totals of `lowroad.field`.

Blocks are solved on the workers of the current `distributed` client, or else on local threads. The
totals live in a Zarr store, which every worker must be able to reach.
"""

try:
    from ._field import Field, field
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"lowroad.dask needs {error.name}; pip install 'lowroad[dask]' brings it", name=error.name
    ) from error

__all__ = ["Field", "field"]

for _name in __all__:
    globals()[_name].__module__ = __name__
