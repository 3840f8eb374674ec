// What messages of every kind are made of.
#pragma once

#include "protocol/state.hpp"

namespace parlor {

// `daring` takes risks for the sake of a good show.
enum class Level : std::uint8_t { easy, normal, hard, daring };

template <>
inline constexpr std::array<std::string_view, 4> json::words<Level>{"easy", "normal", "hard",
                                                                    "daring"};

inline constexpr json::Bounds a_word = json::sized({0, 256});
inline constexpr json::Bounds a_page_size = json::within({0, max_page});

// The options of every game.
struct TableOptions {
  static constexpr Range turn_seconds_range{0, 3600};
  static constexpr Range pace_range{0, 10};
  static constexpr int shortest_ranked_turn = 3;

  std::optional<int> players{};
  double turn_seconds = 10;
  double pace = 1;
  std::optional<std::uint64_t> seed{};

  // Or the host, who presses Start, could win before the others have seen the board.
  bool has_fair_clock() const { return turn_seconds == 0 || turn_seconds >= shortest_ranked_turn; }

  static void fields(auto& f, auto& m) {
    f.optional("players", m.players, json::within({1, max_seats}));
    f.optional("turn_seconds", m.turn_seconds, json::within(turn_seconds_range));
    f.optional("pace", m.pace, json::within(pace_range));
    f.optional("seed", m.seed);
  }
};

template <class G>
struct Setup {
  TableOptions table{};
  typename G::Options rules{};

  static void fields(auto& f, auto& m) {
    json::flatten(f, m.table);
    json::flatten(f, m.rules);
  }
};
using AnySetup = PerGame<Setup>;

inline const TableOptions& table_options(const AnySetup& setup) {
  return std::visit([](const auto& one) -> const TableOptions& { return one.table; }, setup);
}

inline constexpr json::Bounds a_sentence = json::sized({0, 4096});
inline constexpr json::Bounds a_page = json::sized({0, max_page});
inline constexpr json::Bounds one_a_seat = json::sized({1, max_seats});
// A row of a list may tell of a larger table than this version can sit at.
inline constexpr json::Bounds any_seats{.value = {0, 1000}, .size = {0, 1000}};

}  // namespace parlor

namespace parlor::request {

struct NoFields {
  static void fields(auto& /*f*/, auto& /*m*/) {}
};

struct Page {
  int offset = 0;
  int count = 10;

  static void fields(auto& f, auto& m) {
    f.optional("offset", m.offset, json::a_count);
    f.optional("count", m.count, a_page_size);
  }
};

}  // namespace parlor::request

namespace parlor::reply {

// One page out of `total` rows.
template <class Row>
struct Rows {
  int total = 0;
  int offset = 0;
  std::vector<Row> rows{};

  static void fields(auto& f, auto& m) {
    f("total", m.total, json::a_count);
    f("offset", m.offset, json::a_count);
    f("rows", m.rows, a_page);
  }
};

}  // namespace parlor::reply
