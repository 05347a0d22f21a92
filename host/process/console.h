// Results go to standard output, and all else to standard error.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace evo {

// Writes whole lines of results. Throws DiskError.
void print(std::string_view lines);

// Writes a line for the user. It never fails: a run must still be saved when its terminal has gone.
void tell(std::string_view line);

void warn(std::string_view line);

// Shows a line in place of the last one so shown; the next print() or tell() erases it. For terminals only.
void redraw(std::string_view line);
bool can_redraw();

// Redraws the line on a terminal, or else writes it. No transcript takes it.
void show_progress(std::string_view line);

// While one exists, it takes whatever its thread prints or tells, to be replayed later or by another rank.
class Transcript {
 public:
  Transcript();
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;
  ~Transcript();

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] std::vector<std::string> printed() const;
  [[nodiscard]] std::vector<std::string> told() const;
  static void replay(std::string_view bytes);

 private:
  std::string bytes_;
};

// Rows of cells, as lines with the columns aligned.
std::string table(const std::vector<std::vector<std::string>>& rows);

}  // namespace evo
