// How far a solution can be trusted.
#pragma once

#include "puzzles/jigsaw/instance.h"
#include "puzzles/jigsaw/measure.h"
#include "puzzles/jigsaw/rules.h"

namespace evo::jigsaw {

// The expected share of its seams that are right. `cells` is a genome.
double expected_accuracy(std::span<const Pose> cells, const Instance& instance, const Rules& rules);

// If that is low, a line that says so, and what to try; or else nothing.
std::string advice(double confidence, const Instance& instance, Measure measure);

}  // namespace evo::jigsaw
