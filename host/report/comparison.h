// What `compare` found, as a table, a page and a CSV file.
#pragma once

#include <nlohmann/json.hpp>

#include "host/report/convergence.h"

namespace evo {

struct Comparison {
  struct Setting {
    std::vector<std::string> values;  // of the varied options
    std::vector<Json> results{};      // as --json prints them
    Histories histories{};
  };

  std::string command;
  std::vector<std::string> options;
  std::vector<Setting> settings;
  Scale scale{};

  // A row for each setting that has a run.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] std::string html() const;

  // A row for each run.
  [[nodiscard]] std::string csv() const;
};

}  // namespace evo
