// Line charts, as SVG to put in a page.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace evo {

struct Curve {
  struct Point {
    double x;
    double y;
  };

  std::string name;
  std::vector<Point> points{};
  std::vector<Point> band{};  // the outline of a pale area behind it
};

struct Chart {
  std::string x_label;
  std::string y_label;
  std::vector<Curve> curves;   // drawn with the classes curve0 to curve8, in turn
  bool logarithmic_x = false;  // points left of 1 are drawn at 1
  bool logarithmic_y = false;
  bool from_zero = false;  // both axes
};

// The chart must have a point.
std::string to_svg(const Chart& chart);

// Text that stays text, in an element or in a quoted attribute.
std::string escaped(std::string_view text);

}  // namespace evo
