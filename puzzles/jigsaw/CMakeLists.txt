add_library(evopuzzle_jigsaw STATIC
  bag.cpp confidence.cpp damage.cpp folder.cpp given_costs.cpp grid_size.cpp hints.cpp instance.cpp jpeg_damage.cpp
  key.cpp measure.cpp network_rules.cpp paper.cpp patches.cpp piece_size.cpp pixels.cpp puzzle.cpp reading.cpp
  reference.cpp rules.cpp sample.cpp screenshot.cpp shuffling.cpp tiles.cpp training_set.cpp views.cpp)
target_link_libraries(evopuzzle_jigsaw PUBLIC evopuzzle_jigsaw_kernels evopuzzle_pictures)
target_compile_options(evopuzzle_jigsaw PRIVATE -ffp-contract=off)

# These loop over every pixel, or every place on a border, and take longer than a GPU's search unless unrolled.
set_source_files_properties(damage.cpp jpeg_damage.cpp measure.cpp network_rules.cpp piece_size.cpp rules.cpp
  PROPERTIES COMPILE_OPTIONS -O3)
