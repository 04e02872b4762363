"""ROS and Tiled maps from Python."""

import math

import pytest

import lowroad


@pytest.fixture
def ros_map(tmp_path):
    (tmp_path / "m.pgm").write_text("P2 4 1 255 254 205 254 0")
    (tmp_path / "m.yaml").write_text(
        "image: m.pgm\nresolution: 0.5\norigin: [10, 20, 0]\n"
        "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    )
    return tmp_path / "m.yaml"


def test_read_prices_unknown_ground(ros_map):
    assert lowroad.read(ros_map).tolist() == [[1, math.inf, 1, math.inf]]
    assert lowroad.read(ros_map, unknown=0).tolist() == [[1, 0, 1, math.inf]]
    with pytest.raises(ValueError, match="unknown= is only for a ROS map"):
        lowroad.read(ros_map.with_suffix(".pgm"), unknown=1)


@pytest.mark.filterwarnings("error::UserWarning")
def test_geo_works_in_the_map_s_metres(ros_map):
    geo, shapely = pytest.importorskip("lowroad.geo"), pytest.importorskip("shapely")
    ends = shapely.Point(10.25, 20.25), shapely.Point(11.25, 20.25)
    route = geo.solve(ros_map, *ends, unknown=3).iloc[0]
    assert (route["total"], route["length"]) == (2, 1)


def test_read_chooses_a_tile_layer(tmp_path):
    layers = "".join(
        f'<layer name="{name}"><data encoding="csv">{tiles}</data></layer>'
        for name, tiles in [("floor", "1,1"), ("walls", "0,2147483650")]
    )
    path = tmp_path / "m.tmx"
    path.write_text(f'<map orientation="orthogonal" width="2" height="1">{layers}</map>')
    assert lowroad.read(path, layer="walls", costs={0: 1, 2: 8}).tolist() == [[1, 8]]
