#include <algorithm>
#include <format>

#include "platform/files.hpp"
#include "protocol/codes.hpp"
#include "protocol/csv.hpp"
#include "protocol/saves/save_file.hpp"
#include "protocol/saves/save_format.hpp"
#include "protocol/text.hpp"

namespace parlor {
namespace {

class SaveWriter {
 public:
  std::string write(const SavedGame& game, chutes::View view) {
    csv::append_row(text_, {save_format::titles.begin(), save_format::titles.end()});
    add_fact("version", save_format::version);
    add_fact("game", Chutes::name);
    add_fact("variant", json::word_for(view.board.variant));
    add_fact("dice", json::word_for(view.board.dice));
    // Left out by default, as the digests of stored saves depend on this text.
    if (view.board.entry != chutes::Entry::six) add_fact("entry", json::word_for(view.board.entry));
    add_fact("turn_seconds", table_options(game.setup).turn_seconds);
    add_fact("pace", table_options(game.setup).pace);
    add_fact("turns_played", view.turn);
    add_fact("current_player", view.current + 1);
    add_fact("roll", roll_text(view.roll.value_or(chutes::Roll{})));
    for (Seat seat = 0; seat < std::ssize(view.pawns); ++seat) {
      add_player(seat, game.seats[seat], view.pawns[seat]);
    }
    std::ranges::sort(view.board.jumps, {}, &chutes::Jump::from);
    for (const auto& jump : view.board.jumps) {
      add_row({{save_format::item, jump.is_ladder() ? "ladder" : "chute"},
               {save_format::tile, std::to_string(jump.from)},
               {save_format::to, std::to_string(jump.to)}});
    }
    // Last, so that a file cut short cannot pass for a smaller board.
    add_fact("jumps", view.board.jumps.size());
    return std::move(text_);
  }

 private:
  static std::string roll_text(const chutes::Roll& roll) {
    std::string text;
    for (const int die : roll) {
      if (!text.empty()) text += save_format::between_dice;
      text += std::to_string(die);
    }
    return text;
  }

  void add_fact(const char* item, const auto& value) {
    add_row({{save_format::item, item}, {save_format::value, std::format("{}", value)}});
  }

  void add_player(Seat seat, const reply::SeatInfo& who, const chutes::Pawn& pawn) {
    using namespace save_format;
    std::string walks;
    for (const auto& walk : pawn.moves) {
      walks += std::format("{}{}{}{}", walks.empty() ? "" : " ", walk.from, between_tiles, walk.to);
    }
    const std::string_view kind = who.level ? std::string_view(*who.level) : who.bot ? "yes" : "";
    add_row({{item, "player"},
             {value, std::to_string(seat + 1)},
             {name, csv::guard(who.name)},
             {tile, std::to_string(pawn.tile)},
             {undos, std::to_string(pawn.undos)},
             {rerolls, std::to_string(pawn.rerolls)},
             {moves, walks},
             {bot, std::string(kind)},
             {left, pawn.left ? "yes" : ""}});
  }

  void add_row(std::initializer_list<std::pair<save_format::Column, std::string>> filled) {
    std::vector<std::string> cells(save_format::titles.size());
    for (const auto& [column, cell] : filled) cells[column] = cell;
    csv::append_row(text_, cells);
  }

  std::string text_;
};

}  // namespace

std::string write_save(const SavedGame& game) {
  const auto* view = std::get_if<chutes::View>(&game.view);
  if (view == nullptr) throw Refusal(code::unsupported, "Only Chutes & Ladders can be saved.");
  return platform::marked_as_utf8(SaveWriter().write(game, *view));
}

}  // namespace parlor
