// The jigsaw, for the driver.
#pragma once

#include "puzzles/jigsaw/damage.h"
#include "puzzles/jigsaw/instance.h"
#include "puzzles/jigsaw/paper.h"
#include "puzzles/jigsaw/rules.h"
#include "puzzles/jigsaw/views.h"

namespace evo::jigsaw {

const PuzzleKind& kind();

class Jigsaw final : public Puzzle {
 public:
  explicit Jigsaw(Instance instance) : instance_(std::move(instance)) {}

  [[nodiscard]] const Tiles& tiles() const { return instance_.tiles; }
  [[nodiscard]] bool mirrors() const { return instance_.mirror; }

  // These two are the right way up.
  [[nodiscard]] Arrangement upright(const Elite& elite) const;
  [[nodiscard]] Solution solution(const Elite& elite, const Settings& settings) const;

  // Against the key, if there is one.
  [[nodiscard]] std::optional<Accuracy> accuracy(const Elite& elite) const;

  // Whether the two can be instances of one search, under these settings.
  [[nodiscard]] bool can_join(const Jigsaw& other, const Settings& settings) const;

  // Each evolves just as it would alone.
  static std::unique_ptr<Search> make_joint_search(Device& device, std::span<const Jigsaw* const> puzzles,
                                                   const Settings& settings);

  [[nodiscard]] const PuzzleKind& kind() const override { return jigsaw::kind(); }
  [[nodiscard]] std::string save() const override { return save_instance(instance_); }
  void resolve(Settings& settings, const Budget& budget) const override;
  [[nodiscard]] Budget default_budget(const Settings& settings) const override;
  [[nodiscard]] double core_seconds(const Settings& settings, const Budget& budget) const override;
  [[nodiscard]] std::unique_ptr<Search> make_search(Device& device, const Settings& settings) const override;
  [[nodiscard]] Scale scale(const Settings& /*settings*/) const override { return {.name = "seam cost"}; }
  [[nodiscard]] Cost rescore(const Elite& elite, const Settings& settings) const override;
  [[nodiscard]] std::string text(const Elite& elite) const override;
  void describe(const Elite& elite, Json& fields) const override;
  [[nodiscard]] std::string warning(const Elite& elite) const override;
  [[nodiscard]] Drawing draw(const Elite& elite) const override;
  [[nodiscard]] std::string file(const Elite& elite, std::string_view extension) const override;
  [[nodiscard]] std::string usual_extension() const override;
  void check_format(const std::filesystem::path& output) const override;

 private:
  [[nodiscard]] Options options_for(const Settings& settings) const;
  [[nodiscard]] const Rules& rules_for(const Elite& elite, const Settings& settings) const;
  [[nodiscard]] int forbidden_seams(const Elite& elite) const;
  [[nodiscard]] const Borders& borders_for(const Settings& settings) const;
  [[nodiscard]] const Training& damage() const;
  [[nodiscard]] double confidence(const Elite& elite) const;

  Instance instance_;
  std::optional<Tiles> trimmed_ =
      instance_.trim == 0 ? std::nullopt : std::optional(tiles().trimmed(instance_.trim));
  std::vector<std::uint16_t> margin_costs_ =
      instance_.margins_outside ? margin_costs(trimmed_ ? *trimmed_ : tiles(), instance_.turning())
                                : std::vector<std::uint16_t>();
  mutable std::optional<Measure> chosen_measure_;
  mutable std::optional<Training> damage_;
  mutable BorderCache borders_{trimmed_ ? *trimmed_ : instance_.tiles, instance_.turning()};

  // All the elites of a search have the same evidence, and so the same rules.
  mutable std::optional<Rules> rules_;
  mutable std::tuple<std::vector<std::byte>, Measure, bool> rules_made_for_;
  mutable double confidence_ = 0;
  mutable std::vector<std::byte> confidence_for_;  // a genome
};

}  // namespace evo::jigsaw
