// The JSON of the types that all games share.
#pragma once

#include "protocol/json/fields.hpp"

namespace parlor::json {

template <>
struct Fields<Range> {
  static void fields(auto& f, auto& range) {
    f("min", range.min, within({0, 1000}));
    f("max", range.max, within({0, 1000}));
  }
};

template <>
struct Fields<Result> {
  static void fields(auto& f, auto& result) {
    f("winners", result.winners);
    f("reason", result.reason, sized({0, 64}));
  }
};

template <>
struct Fields<PlacedResult> {
  static void fields(auto& f, auto& result) {
    Fields<Result>::fields(f, result);
    // Replay files from 1.0 have neither.
    f.optional("places", result.places, {.value = {1, max_seats}, .size = {0, max_seats}});
    f.optional("counts_for", result.counts_for);
  }
};

// For events that tell only who.
struct SeatOnly {
  static void fields(auto& f, auto& event) { f("seat", event.seat, a_seat); }
};

template <>
struct Fields<Timeout> : SeatOnly {
  static constexpr std::string_view type = "timeout";
};

template <>
struct Fields<Quit> : SeatOnly {
  static constexpr std::string_view type = "quit";
};

}  // namespace parlor::json
