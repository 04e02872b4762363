# The layers, from the top down. A folder may include only itself and those on later lines.
set(LOWROAD_LAYERS
  "cli python web"
  "job/results"
  "job"
  "io/grid io/tables io/tracks io/write"
  "io/text io/geo"
  "io/gdal"
  "io/common render generate"
  "analysis platform/files"
  "search"
  "search/tiles search/queue"
  "search/common tracks"
  "kernels/tiles kernels/tracks"
  "kernels globe"
  "graph"
  "platform"
  "base"
)
