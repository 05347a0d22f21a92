// The file in which a rater is kept.
#pragma once

#include "puzzles/common/puzzle.h"
#include "puzzles/frame/model.h"

namespace evo::frame {

// The fields of `report` go before the numbers, for people to read.
std::string model_file(const Model& model, const Json& report);

// Throws InputError.
Model read_model(const std::filesystem::path& path);

}  // namespace evo::frame
