// The description that a table is opened from, and what is stored of the table after that.
#pragma once

#include "engine/engine.hpp"
#include "server/services.hpp"
#include "server/tables/seating.hpp"

namespace parlor::server {

struct TableSpec {
  AnySetup setup;
  // By seat, each `open`, `reserved` or `left`. Empty if they are all open.
  std::vector<Member> seats{};
  // The token of whoever is to be host, if anybody is.
  std::optional<std::string> host{};
  bool starts_itself = false;               // Once every seat is taken.
  std::optional<std::string> tournament{};  // The code of the one whose game it is.
  bool is_private = false;
  int games_before = 0;  // In a run of rematches.
  std::vector<std::string> barred{};

  struct Save {
    AnyView position;
    std::string digest;
    bool ranked = false;
  };
  std::optional<Save> save{};  // To go on from, in place of a new game.
};

// Whether a new game with these options is ranked.
bool is_ranked_setup(const AnySetup& setup);

struct TableRecord {
  std::string code;
  AnySetup setup;
  Opening opening;
  Seating seating;
  Phase phase = Phase::waiting;
  bool fair_start = true;  // Nobody chose the dice, the board, or who stands in for whom.
  bool is_private = false;
  bool starts_itself = false;
  std::optional<std::string> tournament;
  std::string save_digest;             // Of the save that it was loaded from, if any.
  std::optional<std::string> rematch;  // The next table's code, once somebody has asked for it.
  int games_before = 0;
  std::optional<Seat> paused_by;
  std::vector<std::string> barred;  // The names and keys of those whom the host has removed.

  // Sets the game up, with all but a code. Throws a Refusal if the options break the rules.
  static TableRecord from_spec(TableSpec spec, const Services& services);
  static TableRecord from_text(std::string_view text);
  std::string text() const;

  AnyGame game() const { return all_games[setup.index()]; }
  bool is_ranked() const { return fair_start && table_options(setup).has_fair_clock(); }
  bool is_from_save() const { return !save_digest.empty(); }

  // As clients see it.
  reply::Table message(const Member* host) const;
  reply::TableRow row() const;

  // The keys are stored.
  static void fields(auto& f, auto& m) {
    f("code", m.code);
    f.per_game(m.setup, [](auto& g, auto& setup) { g("options", setup); });
    f("opening", m.opening);
    json::flatten(f, m.seating);
    f("phase", m.phase);
    f("ranked", m.fair_start);
    f.optional("private", m.is_private);
    f.optional("starts_itself", m.starts_itself);
    f.optional("tournament", m.tournament);
    f("save", m.save_digest);
    f.optional("rematch", m.rematch);
    f.optional("games_before", m.games_before);
    f.optional("paused_by", m.paused_by, json::a_seat);
    f.optional("barred", m.barred);
  }
};

}  // namespace parlor::server
