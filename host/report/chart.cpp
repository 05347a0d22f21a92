// Axes, ticks and curves.
#include "host/report/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "puzzles/common/wording.h"

namespace evo {
namespace {

// In the units of the view box.
constexpr double width = 760;
constexpr double height = 300;
constexpr double left = 72;
constexpr double right = width - 24;
constexpr double top = 34;
constexpr double bottom = height - 44;
constexpr double legend_line = 40;
constexpr double letter_width = 8.5;

struct Range {
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  void include(double value) {
    least = std::min(least, value);
    most = std::max(most, value);
  }
};

// The first of 1, 2 or 5 times a power of ten that cuts a span into few enough parts.
double round_step(double span) {
  constexpr double most_parts = 6;
  const double power = std::pow(10, std::floor(std::log10(span / most_parts)));
  for (const double multiple : {1, 2, 5}) {
    if (span / (multiple * power) <= most_parts) return multiple * power;
  }
  return 10 * power;
}

// Maps values to places from `start` to `end`, with a tick at each end.
class Axis {
 public:
  Axis(Range range, bool logarithmic, double start, double end)
      : logarithmic_(logarithmic), start_(start), end_(end) {
    const double least = warped(range.least);
    const double most = std::max(warped(range.most), least + 1e-9 * std::abs(least));
    const double span = range.most > range.least ? most - least : 1;
    step_ = logarithmic ? 1 : round_step(span);
    first_ = std::floor(least / step_) * step_;
    parts_ = std::max(static_cast<int>(std::ceil((warped(range.most) - first_) / step_)), 1);
  }

  [[nodiscard]] double place(double value) const {
    return std::lerp(start_, end_, (warped(value) - first_) / (step_ * parts_));
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> ticks;
    for (int part = 0; part <= parts_; ++part) {
      const double tick = first_ + part * step_;
      ticks.push_back(logarithmic_ ? std::pow(10, tick) : tick);
    }
    return ticks;
  }

  // Short, unless three digits would not tell neighbours apart.
  [[nodiscard]] std::string label(double tick) const {
    const double largest = std::max(std::abs(first_), std::abs(first_ + parts_ * step_));
    return logarithmic_ || largest < 100 * step_ ? readable_amount(tick) : readable_score(tick);
  }

 private:
  [[nodiscard]] double warped(double value) const {
    return logarithmic_ ? std::log10(std::max(value, 1.0)) : value;
  }

  bool logarithmic_;
  double start_;
  double end_;
  double step_;
  double first_;
  int parts_;
};

std::string line(std::string_view style, double x1, double y1, double x2, double y2) {
  return fmt::format(R"(<line class="{}" x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)", style, x1, y1, x2,
                     y2);
}

std::string label(std::string_view anchor, double x, double y, std::string_view text) {
  return fmt::format(R"(<text text-anchor="{}" x="{:.1f}" y="{:.1f}">{}</text>)", anchor, x, y, escaped(text));
}

std::string grid(const Axis& across, const Axis& up) {
  std::string svg;
  for (const double tick : across.ticks()) {
    const double x = across.place(tick);
    svg += line("grid", x, top, x, bottom) + label("middle", x, bottom + 18, across.label(tick));
  }
  for (const double tick : up.ticks()) {
    const double y = up.place(tick);
    svg += line("grid", left, y, right, y) + label("end", left - 8, y + 4, up.label(tick));
  }
  return svg;
}

std::string path_of(const std::vector<Curve::Point>& points, const Axis& across, const Axis& up) {
  std::string path;
  for (const auto& [x, y] : points) path += fmt::format("{:.1f},{:.1f} ", across.place(x), up.place(y));
  return path;
}

// It ends in a dot, so that a single point shows too.
std::string trace(const Curve& curve, std::string_view style, const Axis& across, const Axis& up) {
  if (curve.points.empty()) return "";
  const Curve::Point last = curve.points.back();
  return fmt::format(
      R"(<polyline class="{0}" points="{1}"/><circle class="{0}" cx="{2:.1f}" cy="{3:.1f}" r="1.5"/>)", style,
      path_of(curve.points, across, up), across.place(last.x), up.place(last.y));
}

std::string style_of(std::size_t curve) {
  constexpr std::size_t colours = 9;
  return fmt::format("curve{}{}", curve % colours, curve / colours % 2 == 0 ? "" : " dashed");
}

// In rows below the chart. Returns where they end.
double add_legend(std::string& svg, const std::vector<Curve>& curves) {
  constexpr double row = 20;
  if (curves.size() == 1) return height;
  double x = left, y = height + row / 2;
  for (std::size_t index = 0; index < curves.size(); ++index) {
    const double wide = legend_line + letter_width * static_cast<double>(curves[index].name.size());
    if (x > left && x + wide > width) std::tie(x, y) = std::pair(left, y + row);
    svg += line(style_of(index), x, y, x + 20, y) + label("start", x + 26, y + 4, curves[index].name);
    x += wide;
  }
  return y + row / 2;
}

}  // namespace

std::string to_svg(const Chart& chart) {
  Range xs;
  Range ys;
  if (chart.from_zero) {
    xs.include(0);
    ys.include(0);
  }
  for (const Curve& curve : chart.curves) {
    for (const auto& [x, y] : curve.points) {
      xs.include(x);
      ys.include(y);
    }
    for (const Curve::Point& point : curve.band) ys.include(point.y);
  }
  const Axis across(xs, chart.logarithmic_x, left, right);
  const Axis up(ys, chart.logarithmic_y, bottom, top);

  std::string svg = grid(across, up) + label("start", left, top - 14, chart.y_label) +
                    label("middle", (left + right) / 2, height - 6, chart.x_label);
  for (std::size_t index = 0; index < chart.curves.size(); ++index) {
    if (const std::vector<Curve::Point>& band = chart.curves[index].band; !band.empty())
      svg += fmt::format(R"(<polygon class="{}" points="{}"/>)", style_of(index), path_of(band, across, up));
  }
  // Backwards, so that the first curve lies on top.
  for (std::size_t index = chart.curves.size(); index-- > 0;)
    svg += "\n" + trace(chart.curves[index], style_of(index), across, up);
  const double whole_height = add_legend(svg, chart.curves);
  return fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{} by {}\">{}</svg>\n", width,
                     whole_height, escaped(chart.y_label), escaped(chart.x_label), svg);
}

std::string escaped(std::string_view text) {
  constexpr std::string_view markup = "&<>\"'";
  std::string safe;
  for (const char letter : text) {
    safe +=
        markup.find(letter) == std::string_view::npos ? std::string(1, letter) : fmt::format("&#{};", int{letter});
  }
  return safe;
}

}  // namespace evo
