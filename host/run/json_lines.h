// What --json prints: one object a line. Scripts rely on these fields' names.
#pragma once

#include <string>

namespace evo {

struct Context;
struct DeviceInfo;
struct Outcome;
struct RunView;
struct SeriesSummary;

// The last run of a series also carries the summary, so that every line is a run.
std::string result_json(const Context& context, const Outcome& outcome, const SeriesSummary* series = nullptr);

std::string status_json(const RunView& run);
std::string device_json(const DeviceInfo& device);

}  // namespace evo
