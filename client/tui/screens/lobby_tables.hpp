// The part of the lobby that lists its tables.
#pragma once

#include "client/tui/widgets/feed_list.hpp"
#include "protocol/server_messages.hpp"

namespace parlor::tui {

using LobbyTables = FeedList<reply::TableRow, &reply::TableRow::match>;

inline constexpr std::string_view table_is_too_new = "This table needs a newer Parlor.";

bool has_seat_for(const reply::TableRow& table, const std::string& name);
// Takes no more than `most_rows` of the room, and returns what it leaves.
Rect draw_tables(Canvas& canvas, Rect room, int most_rows, const LobbyTables& tables,
                 bool has_keys);

}  // namespace parlor::tui
