// What a run directory keeps as JSON. Each reader throws InputError with the cause alone.
#pragma once

#include <ctime>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "host/run/forecast.h"
#include "host/run/planning.h"

namespace evo {

inline constexpr int run_directory_version = 1;

struct PlanRecord {
  Plan plan;
  std::uint64_t instance_checksum = 0;
};

struct BestRecord {
  Elite elite;
  double score = 0;
  std::uint64_t generation = 0;
  double seconds = 0;
};

// One of the finds in kept/.
struct KeptRecord {
  Elite find;
  std::string file;
};

// What a run last said of itself.
struct StatusRecord {
  std::string stop{};     // an Ending's name, or empty if it had not ended
  std::string failure{};  // the message, if that is how it ended
  std::string score_name{};
  std::uint64_t generations = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t signature = 0;
  double seconds = 0;
  std::optional<double> seconds_left{};
  std::string device{};
  std::string host{};
  int process = 0;
  std::time_t written = 0;
  Forecast forecast{};
};

std::string to_text(const PlanRecord& record);
std::string to_text(const BestRecord& record);
std::string to_text(const StatusRecord& record);
std::string to_text(const std::vector<KeptRecord>& records);

PlanRecord read_plan_record(std::string_view text);
BestRecord read_best_record(std::string_view text);
StatusRecord read_status_record(std::string_view text);
std::vector<KeptRecord> read_kept_records(std::string_view text);

// An object of chances by score, or null for none.
Json prospects_json(const std::vector<Prospect>& prospects);

// The settings and the stops under their options' names, so that --config can read them back.
Json settings_json(const Plan& plan);
std::vector<std::pair<std::string, std::string>> settings_list(const Plan& plan);

// JSON strings hold only UTF-8, so any other name is kept byte by byte.
Json name_json(const std::string& name);
std::string name_from(const Json& name);

// 3 rather than 3.0, where that loses nothing.
Json number_json(double number);

// With a newline. Bytes that are not UTF-8, as in some files' names, become U+FFFD.
std::string dump(const Json& json, int indent = -1);

}  // namespace evo
