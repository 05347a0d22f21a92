// Choosing a kernel for the games that are left, and how many pieces make a slice.
#include "kernels/tetris/match.h"

namespace evo::tetris {
namespace {

// Fewer would spend a slice on loading and storing the games.
constexpr std::uint32_t least_turns = 4;

// A pool does the most with its lanes, but takes many games to fill them. A GPU needs a pool for each of its
// schedulers, of which it has one to every 512 resident threads; a CPU thread gains from about 32 games.
bool pools_pay(const Device& device, std::uint32_t games) {
  const DeviceInfo& info = device.info();
  return games >= static_cast<std::uint32_t>(info.is_gpu() ? info.resident_threads / 8 : 32 * info.units);
}

}  // namespace

Match::Match(Device& device, const PieceSource& source, std::uint32_t most_games, Sharing sharing)
    : device_(device),
      sharing_(sharing),
      shapes_(std::vector{make_shapes()}),
      given_(source.given),
      bounds_(source.bounds),
      games_(most_games),
      is_open_(most_games),
      open_(most_games + 1),
      workspace_(device, most_games) {
  venue_.dealer = {.mix = source.mix, .sequences = source.sequences()};
}

void Match::visit_state(const BufferVisitor& visit) {
  visit("shapes", shapes_, Keep::work);
  visit("given pieces", given_, Keep::work);
  visit("bounds", bounds_, Keep::work);
  visit("games", games_, Keep::work);
  visit("is open", is_open_, Keep::work);
  visit("open games", open_, Keep::work);
  visit("match workspace", workspace_, Keep::work);
}

void Match::begin(const Round& round, const Weights* weights) {
  round_ = round;
  weights_ = weights;
  turns_played_ = 0;
  venue_.dealer.given = given_.data();
  venue_.dealer.bounds = bounds_.data();
  venue_ = {round.height, round.features, round.endless, venue_.dealer, shapes_.data(), games_.data()};
  EVO_DISPATCH(set_up_games, device_, venue_, round);
}

bool Match::advance(double seconds) {
  return round_.players > 1 ? advance_abreast(seconds) : advance_solo(seconds);
}

std::uint32_t Match::turns_for(double seconds, std::uint32_t games) {
  return static_cast<std::uint32_t>(
      std::clamp<std::uint64_t>(pacer_.begin(seconds) / games, least_turns, Venue::most_turns));
}

bool Match::advance_abreast(double seconds) {
  const auto turns = static_cast<std::uint32_t>(
      std::min<std::uint64_t>(turns_for(seconds, round_.games()), round_.most_pieces - turns_played_));
  EVO_DISPATCH(play_abreast, device_, venue_, weights_, round_.players, round_.deals, turns);
  device_.wait();
  pacer_.end(std::uint64_t{turns} * round_.games());
  turns_played_ += turns;
  return turns_played_ == round_.most_pieces;
}

bool Match::advance_solo(double seconds) {
  const std::size_t last = open_.size() - 1;
  EVO_DISPATCH(flag_open_games, device_, venue_, round_.games(), is_open_.data());
  device_.select(is_open_.data(), round_.games(), open_.data(), open_.data() + last, workspace_.get());
  open_games_ = open_.read(last, 1).front();
  const Solo solo{weights_, open_.data(), open_games_};
  if (solo.count == 0) return true;

  const std::uint32_t turns = turns_for(seconds, solo.count);
  if (sharing_ == Sharing::automatic ? pools_pay(device_, solo.count) : sharing_ == Sharing::pooled) {
    EVO_DISPATCH(play_pooled, device_, venue_, solo, turns);
  } else {
    EVO_DISPATCH(play_apart, device_, venue_, solo, turns);
  }
  device_.wait();
  pacer_.end(std::uint64_t{turns} * solo.count);
  return false;
}

}  // namespace evo::tetris
