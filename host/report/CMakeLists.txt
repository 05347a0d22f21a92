find_library(B64_LIBRARY b64 REQUIRED)

add_library(evopuzzle_report STATIC
  chart.cpp comparison.cpp convergence.cpp devices.cpp html.cpp json_lines.cpp page.cpp progress.cpp result.cpp
  series_summary.cpp statistics.cpp status.cpp)
target_link_libraries(evopuzzle_report PUBLIC evopuzzle_cluster PRIVATE ${B64_LIBRARY})
