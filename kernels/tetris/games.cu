// The kernels that play.
#include "kernels/device/launch.h"
#include "kernels/tetris/games.h"
#include "kernels/tetris/moves.h"

namespace evo::tetris {
namespace {

constexpr int team_lanes = 32;
using Players = Team<team_lanes>;
constexpr int threads = Players::threads;

template <class Word>
constexpr int batch = threads * lane_count<Word>;

template <class Word, class WeightsOf>
EVO_DEVICE Wide<Word> weight_of(int feature, WeightsOf weights_of) {
  const int factor = static_cast<Feature>(feature) == Feature::landing_height ? 1 : 2;
  return Wide<Word>::of([&](int index) { return factor * weights_of(index)[feature]; });
}

// A judge whose lanes all have the same weights.
template <class Word>
EVO_DEVICE Judge<Word, 1> lone_judge(Players team, const Venue& venue, const Weights& weights, Scratch& scratch) {
  auto* const spread = scratch.take<Wide<Word>>(feature_count);
  team.for_each(feature_count, [&](int feature) {
    spread[feature] = weight_of<Word>(feature, [&](int /*index*/) -> const Weights& { return weights; });
  });
  return {venue.features, spread, venue.height};
}

// What the lanes have done since they were loaded.
template <class Word>
struct Gains {
  Word lines{}, points{}, deaths{};

  EVO_DEVICE void add(Word cleared) {
    lines += larger(cleared, Word{});
    points += points_for(cleared);
    deaths += flag(cleared == Choice<Word>::lost);
  }

  EVO_DEVICE void store(Game& game, const Columns<Word>& board, int index, std::uint32_t pieces) const {
    game.columns = each([&](int x) { return lane(board[x], index); });
    game.record.pieces += pieces;
    game.record.lines += lane(lines, index);
    game.record.points += lane(points, index);
    game.record.deaths += lane(deaths, index);
  }
};

template <class Word, class GameOf>
EVO_DEVICE Columns<Word> boards_of(GameOf game_of) {
  return each([&](int x) { return lanes_of<Word>([&](int index) { return game_of(index).columns[x]; }); });
}

template <class Word>
struct Abreast {
  static constexpr int team_width = team_lanes;

  Venue venue;
  const Weights* weights;
  int players;
  Divisor by_batches;
  std::uint32_t turns;

  [[nodiscard]] std::uint32_t scratch_bytes() const { return sizeof(Wide<Word>) * feature_count * threads; }

  EVO_DEVICE void operator()(Players team, std::uint32_t job, Scratch scratch) const {
    const int first = static_cast<int>(by_batches.remainder(job)) * batch<Word> + team.thread();
    if (first >= players) return;
    const int count = smaller(lane_count<Word>, players - first);
    Game* const games = venue.games + std::size_t{by_batches.quotient(job)} * players + first;
    const auto player = [&](int index) { return smaller(index, count - 1); };

    auto* const own = scratch.take<Wide<Word>>(feature_count * threads) + team.thread();
    for (int feature = 0; feature < feature_count; ++feature) {
      own[feature * threads] =
          weight_of<Word>(feature, [&](int index) -> const Weights& { return weights[first + player(index)]; });
    }
    const Judge<Word, threads> judge{venue.features, own, venue.height};
    Columns<Word> board = boards_of<Word>([&](int index) -> const Game& { return games[player(index)]; });
    Gains<Word> gains;
    for (std::uint32_t turn = 0; turn < turns; ++turn) {
      const Choice<Word> choice =
          best_moves(judge, *venue.shapes, board, venue.piece(*games, games->record.pieces + turn));
      board = choice.board;
      gains.add(choice.lines);
    }
    for (int index = 0; index < count; ++index) gains.store(games[index], board, index, turns);
  }
};

template <class Word>
struct Pooled {
  static constexpr int team_width = team_lanes;
  static constexpr int batches = piece_count;  // so that the commonest piece fills one
  static constexpr int pool = batches * batch<Word>;
  static constexpr auto none = static_cast<Piece>(piece_count);

  Venue venue;
  Solo solo;
  std::uint32_t pools;  // of which each takes every so-manyth game
  std::uint32_t turns;

  [[nodiscard]] std::uint32_t scratch_bytes() const {
    return Scratch::bytes_for<Wide<Word>>(feature_count) + 2 * Scratch::bytes_for<std::uint8_t>(pool);
  }

  EVO_DEVICE void operator()(Players team, std::uint32_t job, Scratch scratch) const {
    const Judge<Word, 1> judge = lone_judge<Word>(team, venue, *solo.weights, scratch);
    auto* const awaited = scratch.take<std::uint8_t>(pool);
    auto* const waiting = scratch.take<std::uint8_t>(pool);
    const auto game = [&](int seat) -> Game& { return venue.games[solo.open[job + seat * pools]]; };
    const auto next_piece = [&](int seat) {
      return venue.is_over(game(seat)) ? none : venue.piece(game(seat), game(seat).record.pieces);
    };
    team.for_each(pool,
                  [&](int seat) { awaited[seat] = job + seat * pools < solo.count ? next_piece(seat) : none; });

    for (int moves_left = static_cast<int>(turns) * batches; moves_left > 0; --moves_left) {
      const int head = moves_left % batches * batch<Word>;  // goes round, so that games of one length end together
      const int piece = commonest(team, awaited);
      const int count = smaller(gather(team, awaited, piece, head, waiting), batch<Word>);
      if (count == 0) return;
      const int first = team.thread();
      if (first < count) {
        const auto seat = [&](int index) { return waiting[smaller(first + index, count - 1)]; };
        const Choice<Word> choice =
            best_moves(judge, *venue.shapes,
                       boards_of<Word>([&](int index) -> const Game& { return game(seat(index)); }), piece);
        Gains<Word> gains;
        gains.add(choice.lines);
        for (int index = 0; index < smaller(lane_count<Word>, count); ++index) {
          gains.store(game(seat(index)), choice.board, index, 1);
          awaited[seat(index)] = next_piece(seat(index));
        }
      }
      team.barrier();
    }
  }

  // Counts in a byte for each piece.
  EVO_DEVICE static int commonest(Players team, const std::uint8_t* awaited) {
    const std::uint64_t counts = team.sum(pool, [&](int seat) { return std::uint64_t{1} << 8 * awaited[seat]; });
    return most_of<piece_count>(
               [&](int piece) { return static_cast<int>(counts >> 8 * piece & 0xFF) << 3 | piece; }) &
           7;
  }

  // Lists the seats that wait for a piece, from `head` round until there is a batch, and returns how many.
  EVO_DEVICE static int gather(Players team, const std::uint8_t* awaited, int piece, int head,
                               std::uint8_t* waiting) {
    int count = 0;
    for (int next = head; next < head + pool && count < batch<Word>; next += threads) {
      const int seat = (next < pool ? next : next - pool) + team.thread();
      const bool waits = awaited[seat] == piece;
      const std::uint32_t votes = team.vote(waits);
      if (waits || threads == 1) waiting[count + team.rank_in(votes)] = static_cast<std::uint8_t>(seat);
      count += count_ones(votes);
    }
    team.barrier();
    return count;
  }
};

struct Apart {
  static constexpr int team_width = team_lanes;
  using Word = Lanes32;  // a lane's own shift has no instruction in 16 bits

  Venue venue;
  Solo solo;
  std::uint32_t turns;

  [[nodiscard]] std::uint32_t scratch_bytes() const { return sizeof(Wide<Word>) * feature_count; }

  EVO_DEVICE void operator()(Players team, std::uint32_t job, Scratch scratch) const {
    const Judge<Word, 1> judge = lone_judge<Word>(team, venue, *solo.weights, scratch);
    Game game = venue.games[solo.open[job]];
    for (std::uint32_t turn = 0; turn < turns && !venue.is_over(game); ++turn) move(team, judge, game);
    team.once([&] { venue.games[solo.open[job]] = game; });
  }

  EVO_DEVICE void move(Players team, const Judge<Word, 1>& judge, Game& game) const {
    const Piece piece = venue.piece(game, game.record.pieces);
    const int first = venue.shapes->first_placement[piece];
    const int last = venue.shapes->first_placement[piece + 1];
    const auto board = each([&](int x) { return splat<Word>(game.columns[x]); });
    Choice<Word> choice(venue.height);
    Word chosen = lanes_of<Word>([&](int index) { return team.thread() + index; });  // counted from `first`
    const Word own = chosen;
    for (int start = 0; start < last - first; start += batch<Word>) {
      const Landing<Word> landing = drop_across(*venue.shapes, board, first + start + team.thread(), last);
      chosen = consider(choice, judge, board, landing) ? own + start : chosen;
    }

    // The highest score, and then the first placement.
    std::uint64_t key = no_key<std::uint64_t>;
    for (int index = 0; index < lane_count<Word>; ++index) {
      const std::uint32_t shortfall = 0x7FFFFFFFU - static_cast<std::uint32_t>(choice.score.lane(index));
      key = smaller(key, std::uint64_t{shortfall} << 32 | static_cast<std::uint32_t>(lane(chosen, index)));
    }
    const int winner = static_cast<int>(team.min_over_threads(key) % batch<Word>);
    const auto of_winner = [&](Word word) { return splat<Word>(team.from_thread(winner, lane(word, winner))); };
    Gains<Word> gains;
    gains.add(of_winner(choice.lines));
    gains.store(game, each([&](int x) { return of_winner(choice.board[x]); }), 0, 1);
  }
};

struct SetUp {
  Venue venue;
  Round round;
  Divisor by_players;

  EVO_DEVICE void operator()(std::uint32_t game) const {
    const Deal deal = venue.dealer.deal(round.name, round.first_deal + by_players.quotient(game));
    std::uint64_t most =
        game == round.games() - 1 ? smaller(round.most_pieces, round.most_of_last) : round.most_pieces;
    if (venue.dealer.mix == Mix::given && !venue.endless) most = smaller<std::uint64_t>(most, deal.length);
    venue.games[game] = {each([&](int /*x*/) { return empty_column(venue.height); }), deal, most, {}};
  }
};

struct FlagOpen {
  Venue venue;
  std::uint8_t* is_open;

  EVO_DEVICE void operator()(std::uint32_t game) const {
    is_open[game] = venue.is_over(venue.games[game]) ? 0 : 1;
  }
};

// Calls `launch` with the narrowest word that holds a column.
template <class Launch>
void with_word(int height, Launch launch) {
  height <= highest_narrow_board ? launch(Lanes16{}) : launch(Lanes32{});
}

}  // namespace

template <>
void set_up_games<this_backend>(Device& device, const Venue& venue, const Round& round) {
  for_each(device, round.games(), SetUp{venue, round, Divisor(round.players)});
}

template <>
void flag_open_games<this_backend>(Device& device, const Venue& venue, std::uint32_t count,
                                   std::uint8_t* is_open) {
  for_each(device, count, FlagOpen{venue, is_open});
}

template <>
void play_abreast<this_backend>(Device& device, const Venue& venue, const Weights* weights, std::uint32_t players,
                                std::uint32_t deals, std::uint32_t turns) {
  with_word(venue.height, [&]<class Word>(Word) {
    const std::uint32_t batches = divide_up<std::uint32_t>(players, batch<Word>);
    run_jobs(device, {0, deals * batches},
             Abreast<Word>{venue, weights, static_cast<int>(players), Divisor(batches), turns});
  });
}

template <>
void play_pooled<this_backend>(Device& device, const Venue& venue, const Solo& solo, std::uint32_t turns) {
  with_word(venue.height, [&]<class Word>(Word) {
    const std::uint32_t together = device.info().is_gpu() ? 1 : device.info().units;  // no CPU thread is left idle
    const std::uint32_t pools = divide_up(solo.count, Pooled<Word>::pool * together) * together;
    run_jobs(device, {0, pools}, Pooled<Word>{venue, solo, pools, turns});
  });
}

template <>
void play_apart<this_backend>(Device& device, const Venue& venue, const Solo& solo, std::uint32_t turns) {
  run_jobs(device, {0, solo.count}, Apart{venue, solo, turns});
}

}  // namespace evo::tetris
