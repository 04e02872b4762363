add_library(lowroad_search OBJECT
  batch.cpp breadth_first.cpp check.cpp corridor.cpp dense_totals.cpp field.cpp goals.cpp hand_over.cpp
  landmarks.cpp nearest.cpp prepared_map.cpp queue_search.cpp reference.cpp run.cpp
  search.cpp solve.cpp solver.cpp steering.cpp strides.cpp survey.cpp task.cpp tile_batch.cpp
  tile_crew.cpp tile_field.cpp tile_map.cpp tile_mend.cpp tile_search.cpp tile_totals.cpp tile_worker.cpp too_large.cpp
  traceback.cpp)
lowroad_configure(lowroad_search)
