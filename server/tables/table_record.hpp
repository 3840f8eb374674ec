// What is stored of a table, and the ways in which one comes to be.
#pragma once

#include "engine/engine.hpp"
#include "server/services.hpp"
#include "server/tables/seating.hpp"

namespace parlor::server {

struct TableRecord {
  std::string code;
  AnySetup setup;
  Opening opening;
  Seating seating;
  Phase phase = Phase::waiting;
  bool ranked = true;
  std::string save_digest;  // Of the save that it was loaded from, if any.

  AnyGame game() const { return all_games[setup.index()]; }

  // Each throws a Refusal.
  static TableRecord fresh(AnySetup setup, const Services& services);
  static TableRecord loaded(std::string_view csv, const Services& services);

  static TableRecord from_text(std::string_view text);
  std::string text() const;

  static void fields(auto& f, auto& m) {
    f("code", m.code);
    f.per_game(m.setup, [](auto& g, auto& setup) { g("options", setup); });
    f("opening", m.opening);
    json::flatten(f, m.seating);
    f("phase", m.phase);
    f("ranked", m.ranked);
    f("save", m.save_digest);
  }
};

}  // namespace parlor::server
