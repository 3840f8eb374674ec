#include <algorithm>
#include <format>
#include <map>
#include <set>
#include <sstream>

#include "games/seating.hpp"
#include "protocol/codes.hpp"
#include "protocol/csv.hpp"
#include "protocol/saves/save_file.hpp"
#include "protocol/saves/save_format.hpp"
#include "protocol/text.hpp"

namespace parlor {
namespace save_format {
namespace {

using csv::Row;
using ItemRows = std::map<std::string, std::vector<Row>>;

constexpr std::array facts{"variant",        "dice", "turn_seconds", "pace", "turns_played",
                           "current_player", "roll", "jumps",        "entry"};
constexpr Range tiles{1, chutes::last_tile};

bool is_header(const Row& row) { return row.column({titles[item]}) && row.column({titles[value]}); }

std::vector<std::size_t> columns_of(const Row& header) {
  std::vector<std::size_t> columns;
  for (const auto title : titles) {
    const auto column = header.column({title});
    if (!column) header.fail(std::format("the column \"{}\" is missing.", title));
    columns.push_back(*column);
  }
  return columns;
}

// The rows by their item, each with its cells in the order of `titles`.
ItemRows read_rows(std::string_view text) {
  ItemRows rows;
  std::vector<std::size_t> columns;
  const bool found = csv::read(text, is_header, [&](const Row& row) {
    if (columns.empty()) {
      if (is_header(row)) columns = columns_of(row);
      return;
    }
    Row ordered{row.line, {}};
    for (const auto column : columns) ordered.cells.push_back(row.cell(column));
    const std::string key = csv::keyword(ordered.cells[item]);
    rows[key == "chute" ? "ladder" : key].push_back(std::move(ordered));
  });
  if (!found) {
    Row{1, {}}.fail("this is not a saved game. It has no header with \"item\" and \"value\".");
  }
  return rows;
}

// The numbers in a cell such as "3+4", each checked against `range`.
std::vector<int> numbers_in(const Row& row, Column column, char separator, Range range) {
  std::string text = row.cell(column);
  std::ranges::replace(text, separator, ' ');
  std::istringstream parts(text);
  std::vector<int> numbers;
  for (std::string part; parts >> part;) {
    const std::string what = column == moves ? "a tile in moves" : "a die";
    numbers.push_back(Row{row.line, {part}}.whole_number(0, what, range));
  }
  return numbers;
}

template <class Enum>
Enum word_in(const Row& row, Column column, const char* choices) {
  const auto found = json::from_word<Enum>(csv::keyword(row.cell(column)));
  if (!found) row.fail(std::format("{} must be {}.", csv::keyword(row.cell(item)), choices));
  return *found;
}

class Reader {
 public:
  explicit Reader(std::string_view text) : rows_(read_rows(text)) {}

  SavedGame read() {
    read_version();
    const auto players = take_all("player");
    const auto jumps = take_all("ladder");
    for (const auto& [key, rows] : rows_) {
      if (std::ranges::count(facts, key, csv::keyword) == 0)
        rows[0].fail("a save has no such item.");
    }
    read_board(jumps);
    read_players(players);
    read_turn();
    const TableOptions options{
        static_cast<int>(seats_.size()),
        take("turn_seconds").number(value, "turn_seconds", TableOptions::turn_seconds_range),
        take("pace").number(value, "pace", TableOptions::pace_range)};
    return {Setup<Chutes>{options, {view_.board.variant, view_.board.dice, {}, view_.board.entry}},
            view_, seats_};
  }

 private:
  std::vector<Row> take_all(const std::string& key) {
    auto found = rows_.extract(csv::keyword(key));
    return found ? std::move(found.mapped()) : std::vector<Row>();
  }

  Row take(const std::string& key) {
    const auto rows = take_all(key);
    if (rows.empty()) throw Refusal(code::bad_file, "The save has no \"" + key + "\" row.");
    if (rows.size() > 1) rows[1].fail(std::format("\"{}\" is on line {} too.", key, rows[0].line));
    return rows[0];
  }

  void read_version() {
    const Row row = take("version");
    if (row.whole_number(value, "version", {1, 1'000'000}) > version) {
      row.fail("a newer Parlor wrote this save. Upgrade the server to load it.");
    }
    const Row game = take("game");
    if (csv::keyword(game.cell(value)) != Chutes::name) game.fail("the game must be chutes.");
  }

  void read_board(const std::vector<Row>& rows) {
    chutes::Board& board = view_.board;
    board.variant = word_in<chutes::Variant>(take("variant"), value, "standard or classic");
    const Row dice = take("dice");
    board.dice = word_in<chutes::Dice>(dice, value, "2d6, 1d12 or 1d6");
    if (const auto flaw = find_flaw(board)) dice.fail(flaw->reason + ".");
    if (rows_.contains("entry")) {
      const Row entry = take("entry");
      board.entry = word_in<chutes::Entry>(entry, value, "six or any");
      if (const auto flaw = find_flaw(board)) entry.fail(flaw->reason + ".");
    }

    for (const Row& row : rows) {
      const chutes::Jump jump{row.whole_number(tile, "tile", tiles),
                              row.whole_number(to, "to", tiles)};
      if (jump.is_ladder() != (csv::keyword(row.cell(item)) == "ladder")) {
        row.fail("a ladder must lead up, and a chute down.");
      }
      board.jumps.push_back(jump);
    }
    if (const auto flaw = find_flaw(board)) {
      rows[flaw->jump.value_or(trapping_jump())].fail(flaw->reason + ".");
    }
    const Row count = take("jumps");
    if (count.whole_number(value, "jumps", json::some_jumps.size) != std::ssize(rows)) {
      count.fail(std::format("the file has {} ladders and chutes, not this many.", rows.size()));
    }
  }

  // The last one without which the board could be won.
  std::size_t trapping_jump() const {
    chutes::Board board = view_.board;
    while (find_flaw(board)) board.jumps.pop_back();
    return board.jumps.size();
  }

  void read_players(const std::vector<Row>& rows) {
    if (std::ssize(rows) > Chutes::players.max) rows.back().fail("a game has 4 players at most.");
    view_.pawns.resize(rows.size());
    seats_.resize(rows.size());
    std::set<std::string> names;
    for (const Row& row : rows) {
      const int count = static_cast<int>(rows.size());
      const Seat seat = row.whole_number(value, "the player's number", {1, count}) - 1;
      if (!seats_[seat].name.empty()) row.fail("two players have this number.");
      seats_[seat] = read_seat(row);
      if (!names.insert(fold_case(seats_[seat].name)).second) row.fail("two players share a name.");
      view_.pawns[seat] = read_pawn(row);
      view_.pawns[seat].left = seats_[seat].presence == Presence::left;
    }
    if (still_playing(view_.pawns).size() >= Chutes::players.min) return;
    if (rows.empty()) throw Refusal(code::bad_file, "The save has no \"player\" rows.");
    rows.back().fail("a game needs 2 players who have not left.");
  }

  static reply::SeatInfo read_seat(const Row& row) {
    const auto means = [&](Column column, std::initializer_list<std::string_view> words) {
      return std::ranges::find(words, csv::keyword(row.cell(column))) != words.end();
    };
    const auto yes = [&](Column column) {
      if (!means(column, {"", "no", "false", "yes", "true"})) {
        row.fail(column == left ? "left must be yes or empty."
                                : "bot must be easy, normal, hard, daring, yes or empty.");
      }
      return means(column, {"yes", "true"});
    };
    const auto level = json::from_word<Level>(csv::keyword(row.cell(bot)));
    return {yes(left) ? Presence::left : Presence::reserved, row.name(name), level || yes(bot),
            level};
  }

  chutes::Pawn read_pawn(const Row& row) const {
    const chutes::Board& board = view_.board;
    const bool classic = board.variant == chutes::Variant::classic;
    chutes::Pawn pawn{row.whole_number(tile, "tile", {0, chutes::last_tile - 1}),
                      row.whole_number(undos, "undos", {0, classic ? 0 : chutes::max_undos}),
                      row.whole_number(rerolls, "rerolls", {0, classic ? 0 : chutes::max_rerolls})};
    const auto ends = numbers_in(row, moves, between_tiles, tiles);
    if (ends.size() % 2 != 0) row.fail("moves must be pairs of tiles, such as 1>4 25>31.");
    if (std::ssize(ends) > 2 * pawn.undos) row.fail("there are more moves than undos left.");
    for (std::size_t index = 0; index < ends.size(); index += 2) {
      const chutes::Walk walk{ends[index], ends[index + 1]};
      const int next = index + 2 < ends.size() ? ends[index + 2] : pawn.tile;
      if (!dice_totals(board.dice).contains(walk.to - walk.from)) {
        row.fail(std::format("no roll leads from {} to {}.", walk.from, walk.to));
      }
      if (board.after_jump(walk.to) != next) {
        row.fail(std::format("a move to {} does not leave the pawn on {}.", walk.to, next));
      }
      require_resting_place(row, walk.from);
      pawn.moves.push_back(walk);
    }
    require_resting_place(row, pawn.tile);
    return pawn;
  }

  void require_resting_place(const Row& row, int place) const {
    if (view_.board.after_jump(place) != place) {
      row.fail(std::format("a pawn cannot stay on {}, where a chute or ladder starts.", place));
    }
    if (const auto flaw = find_flaw(view_.board, place)) row.fail(flaw->reason + ".");
  }

  void read_turn() {
    view_.turn = take("turns_played").whole_number(value, "turns_played", {0, 100'000'000});
    const Row current = take("current_player");
    const int count = static_cast<int>(seats_.size());
    view_.current = current.whole_number(value, "current_player", {1, count}) - 1;
    if (view_.pawns[view_.current].left) current.fail("that player has left.");

    const Row roll = take("roll");
    const auto dice = numbers_in(roll, value, between_dice, {1, dice_faces(view_.board.dice)});
    if (dice.empty()) return;
    if (std::ssize(dice) != dice_count(view_.board.dice)) {
      roll.fail("a roll has a number for each die, such as 3+4.");
    }
    view_.roll = dice;
  }

  ItemRows rows_;
  chutes::View view_;
  std::vector<reply::SeatInfo> seats_;
};

}  // namespace
}  // namespace save_format

SavedGame read_save(std::string_view csv) { return save_format::Reader(csv).read(); }

}  // namespace parlor
