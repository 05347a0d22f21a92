// The records' fields.
#include "host/store/records.h"

#include <fmt/format.h>

#include <cmath>

#include "puzzles/common/errors.h"
#include "puzzles/common/files.h"
#include "puzzles/common/json.h"
#include "puzzles/common/text.h"
#include "puzzles/common/wording.h"

namespace evo {
namespace {

namespace fs = std::filesystem;

constexpr int record_indent = 2;
constexpr int hex = 16;

std::string to_hex(const std::vector<std::byte>& bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string text;
  for (const std::byte byte : bytes)
    text += {digits[std::to_integer<int>(byte) / hex], digits[std::to_integer<int>(byte) % hex]};
  return text;
}

template <class Integer>
Integer from_hex(std::string_view digits) {
  Integer value = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, hex);
  if (error != std::errc{} || end != digits.end())
    throw InputError(fmt::format("'{}' is not hexadecimal", digits));
  return value;
}

std::uint64_t hash_from(const Json& digits) { return from_hex<std::uint64_t>(digits.get<std::string>()); }

std::vector<std::byte> bytes_from(const Json& digits) {
  const std::string_view text = digits.get_ref<const std::string&>();
  std::vector<std::byte> bytes;
  for (std::size_t at = 0; at < text.size(); at += 2)
    bytes.push_back(std::byte{from_hex<std::uint8_t>(text.substr(at, 2))});
  return bytes;
}

// A later sitting may have another working folder, and has none of this one's pipes.
Json output_json(const fs::path& output) {
  return name_json(output.empty() || is_stream(output) ? "" : fs::absolute(output).string());
}

// Removes a field from an object, and returns its value if there was one.
template <class T>
std::optional<T> take(Json& object, const char* name) {
  std::optional<T> value;
  if (object.contains(name) && !object[name].is_null()) {
    if constexpr (std::is_integral_v<T>) {
      value = in_context(name, [&] { return whole<T>(object[name]); });
    } else {
      value = object[name].get<T>();
    }
  }
  object.erase(name);
  return value;
}

std::vector<Prospect> prospects_from(const Json& chances) {
  std::vector<Prospect> prospects;
  for (const auto& [score, chance] : chances.items())
    prospects.push_back({parse<double>(score).value_or(0), chance});
  return prospects;
}

void read_settings(Json fields, Plan& plan) {
  plan.settings = {.method = take<std::string>(fields, "method").value_or(""),
                   .seed = take<std::uint64_t>(fields, "seed").value_or(0),
                   .population = take<std::uint32_t>(fields, "population").value_or(0),
                   .islands = take<std::uint32_t>(fields, "islands").value_or(1),
                   .parameters = {}};
  plan.budget = {.generations = take<std::uint64_t>(fields, "generations"),
                 .evaluations = take<std::uint64_t>(fields, "evaluations"),
                 .patience = take<std::uint64_t>(fields, "patience"),
                 .seconds = take<double>(fields, "time"),
                 .target = take<double>(fields, "target")};
  for (const auto& [name, value] : fields.items()) {
    plan.settings.parameters[name] =
        value.is_string() ? Settings::Value(value.get<std::string>()) : value.get<double>();
  }
}

}  // namespace

std::string dump(const Json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json name_json(const std::string& name) {
  return is_utf8(name) ? Json(name) : Json(std::vector<unsigned char>(name.begin(), name.end()));
}

std::string name_from(const Json& name) {
  if (name.is_string()) return name.get<std::string>();
  require_whole_numbers(name);
  const auto bytes = name.get<std::vector<unsigned char>>();
  return {bytes.begin(), bytes.end()};
}

Json number_json(double number) {
  constexpr double exact_integers = 0x1p53;
  if (number == std::trunc(number) && std::abs(number) <= exact_integers) return static_cast<std::int64_t>(number);
  return number;
}

Json prospects_json(const std::vector<Prospect>& prospects) {
  constexpr double places = 1e4;
  Json chances;
  for (const auto& [score, chance] : prospects)
    chances[number_json(score).dump()] = number_json(std::round(chance * places) / places);
  return chances;
}

Json settings_json(const Plan& plan) {
  const Settings& settings = plan.settings;
  Json fields{{"method", settings.method},
              {"seed", settings.seed},
              {"population", settings.population},
              {"islands", settings.islands}};
  for (const auto& [name, value] : settings.parameters) {
    const auto* word = std::get_if<std::string>(&value);
    fields[name] = word != nullptr ? Json(*word) : number_json(settings.number(name));
  }
  const Budget& budget = plan.budget;
  if (budget.generations) fields["generations"] = *budget.generations;
  if (budget.evaluations) fields["evaluations"] = *budget.evaluations;
  if (budget.seconds) fields["time"] = number_json(*budget.seconds);
  if (budget.target) fields["target"] = number_json(*budget.target);
  if (budget.patience) fields["patience"] = *budget.patience;
  return fields;
}

std::vector<std::pair<std::string, std::string>> settings_list(const Plan& plan) {
  const Json fields = settings_json(plan);
  std::vector<std::pair<std::string, std::string>> list;
  for (const auto& [name, value] : fields.items()) {
    list.emplace_back(name, value.is_string() ? value.get<std::string>() : value.dump());
    if (name == "time") list.back().second = readable_seconds(value.get<double>());
  }
  return list;
}

std::string to_text(const PlanRecord& record) {
  const Plan& plan = record.plan;
  return dump({{"format", run_directory_version},
               {"puzzle", plan.puzzle},
               {"input", plan.input},
               {"instance_checksum", hexadecimal(record.instance_checksum)},
               {"output", output_json(plan.output)},
               {"runs", plan.runs},
               {"checkpoint_every", number_json(plan.checkpoint_every)},
               {"settings", settings_json(plan)}},
              record_indent);
}

PlanRecord read_plan_record(std::string_view text) {
  return read_json(text, [](const Json& json) {
    if (json.at("format") != run_directory_version) {
      throw InputError(
          fmt::format("its format is version {}, and this program reads version {}; use the version "
                      "of the program that wrote it",
                      json.at("format").dump(), run_directory_version));
    }
    PlanRecord record;
    Plan& plan = record.plan;
    json.at("puzzle").get_to(plan.puzzle);
    json.at("input").get_to(plan.input);
    record.instance_checksum = hash_from(json.at("instance_checksum"));
    plan.output = name_from(json.at("output"));
    plan.runs = whole<std::uint32_t>(json.at("runs"));
    json.at("checkpoint_every").get_to(plan.checkpoint_every);
    read_settings(json.at("settings"), plan);
    return record;
  });
}

std::string to_text(const BestRecord& record) {
  return dump({{"score", number_json(record.score)},
               {"cost", record.elite.cost},
               {"generation", record.generation},
               {"seconds", record.seconds},
               {"genome", to_hex(record.elite.genome)},
               {"evidence", to_hex(record.elite.evidence)}},
              record_indent);
}

BestRecord read_best_record(std::string_view text) {
  return read_json(text, [](const Json& json) {
    return BestRecord{
        .elite = {whole<Cost>(json.at("cost")), bytes_from(json.at("genome")), bytes_from(json.at("evidence"))},
        .score = json.at("score"),
        .generation = whole<std::uint64_t>(json.at("generation")),
        .seconds = json.at("seconds")};
  });
}

std::string to_text(const StatusRecord& record) {
  return dump({{"stop", record.stop},
               {"failure", record.failure},
               {"score_name", record.score_name},
               {"generations", record.generations},
               {"evaluations", record.evaluations},
               {"signature", hexadecimal(record.signature)},
               {"seconds", record.seconds},
               {"seconds_left", record.seconds_left ? Json(*record.seconds_left) : Json()},
               {"device", record.device},
               {"host", record.host},
               {"process", record.process},
               {"written", record.written},
               {"forecast", prospects_json(record.forecast.by_the_end)},
               {"forecast_as_long_again", prospects_json(record.forecast.as_long_again)}},
              record_indent);
}

StatusRecord read_status_record(std::string_view text) {
  return read_json(text, [](Json json) {
    return StatusRecord{
        .stop = json.at("stop"),
        .failure = json.at("failure"),
        .score_name = json.at("score_name"),
        .generations = whole<std::uint64_t>(json.at("generations")),
        .evaluations = whole<std::uint64_t>(json.at("evaluations")),
        .signature = hash_from(json.at("signature")),
        .seconds = json.at("seconds"),
        .seconds_left = take<double>(json, "seconds_left"),
        .device = json.at("device"),
        .host = json.at("host"),
        .process = whole<int>(json.at("process")),
        .written = whole<std::time_t>(json.at("written")),
        .forecast = {prospects_from(json["forecast"]), prospects_from(json["forecast_as_long_again"])}};
  });
}

std::string to_text(const std::vector<KeptRecord>& records) {
  Json list = Json::array();
  for (const auto& [find, file] : records)
    list.push_back({{"file", file}, {"cost", find.cost}, {"genome", to_hex(find.genome)}});
  return dump(list, record_indent);
}

std::vector<KeptRecord> read_kept_records(std::string_view text) {
  return read_json(text, [](const Json& list) {
    std::vector<KeptRecord> records;
    for (const Json& json : list) {
      const fs::path file = json.at("file").get<std::string>();
      records.push_back({{whole<Cost>(json.at("cost")), bytes_from(json.at("genome")), {}}, file.filename()});
    }
    return records;
  });
}

}  // namespace evo
