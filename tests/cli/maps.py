"""Small rasters and vector files for tests. Shapes are given as columns and rows of cells."""

import geopandas as gpd
import numpy as np
import rasterio
import shapely

WEST, NORTH, SIZE, CRS = 500_000, 4_001_000, 100, "EPSG:32633"


def raster(values, name="g.tif", crs=CRS, nodata=None, transform=(SIZE, 0, WEST, 0, -SIZE, NORTH)):
    values = np.asarray(values, np.float64)
    rows, cols = values.shape
    with rasterio.open(
        name, "w", "GTiff", cols, rows, 1, crs, rasterio.Affine(*transform), "float64", nodata
    ) as file:
        file.write(values, 1)


def frame(*shapes, **columns):
    series = gpd.GeoSeries(
        [shapely.from_wkt(one) if isinstance(one, str) else one for one in shapes], crs=CRS
    )
    return gpd.GeoDataFrame(
        columns, geometry=series.affine_transform([SIZE, 0, 0, -SIZE, WEST, NORTH])
    )


def table(done):
    """The grid that a command printed."""
    return np.loadtxt(done.out.splitlines(), ndmin=2)
