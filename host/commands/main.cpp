// The evopuzzle program.
#include "host/commands/puzzles.h"

int main(int argc, char** argv) { return evo::run_program(evo::all_puzzles(), argc, argv); }
