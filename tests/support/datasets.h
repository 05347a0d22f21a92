// The public benchmark files, which are not in the repository.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#define EVO_NEED_DATASETS() \
  if (std::getenv("EVOPUZZLE_DATASETS") == nullptr) GTEST_SKIP() << "skipped: EVOPUZZLE_DATASETS is not set"

namespace evo::test {

inline std::string dataset(const std::string& name) {
  const char* folder = std::getenv("EVOPUZZLE_DATASETS");
  return std::filesystem::path(folder == nullptr ? "" : folder) / name;
}

}  // namespace evo::test
