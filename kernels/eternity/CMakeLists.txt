add_library(evopuzzle_eternity_kernels STATIC
  candidate_tables.cpp counting.cpp finishers.cpp flat_lists.cpp forecast.cpp frontier_terms.cpp leg_fitness.cpp
  mean_field.cpp near_misses.cpp openings.cpp pairing.cpp plans.cpp polisher.cpp pools.cpp prefix_walk.cpp quota.cpp
  round.cpp rounds.cpp route.cpp schedule.cpp start.cpp strategy.cpp widths.cpp)
evopuzzle_add_kernels(evopuzzle_eternity_kernels finishers.cu growth.cu list_building.cu munoz.cu polishing.cu pooling.cu
                      weighing.cu)
target_link_libraries(evopuzzle_eternity_kernels PUBLIC evopuzzle::evolution)

# Floats must give the same bits on every machine, and the loops of these three need to vectorise.
target_compile_options(evopuzzle_eternity_kernels PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)
set_source_files_properties(frontier_terms.cpp mean_field.cpp pairing.cpp
                            PROPERTIES COMPILE_OPTIONS "-O3;-fno-trapping-math")
