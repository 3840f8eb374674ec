// client/web/src/competition reads what is written here.
#include "client/bot/arena/page.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <map>
#include <ranges>
#include <set>

#include <boost/beast/zlib/deflate_stream.hpp>
#include <sodium.h>

#include "client/bot/arena/page_bundle.hpp"
#include "protocol/codec.hpp"
#include "protocol/json/writer.hpp"
#include "protocol/text.hpp"
#include "protocol/wording/wording.hpp"

namespace parlor::arena {
namespace {

std::string deflated(std::string_view text) {
  namespace zlib = boost::beast::zlib;
  zlib::deflate_stream stream;
  std::string bytes(zlib::deflate_upper_bound(text.size()), '\0');
  zlib::z_params buffers;
  buffers.next_in = text.data();
  buffers.avail_in = text.size();
  buffers.next_out = bytes.data();
  buffers.avail_out = bytes.size();
  boost::system::error_code error;
  stream.write(buffers, zlib::Flush::finish, error);
  if (error != zlib::error::end_of_stream) throw std::runtime_error("Cannot compress the page.");
  bytes.resize(buffers.total_out);
  return bytes;
}

// In base64, so nothing that an entry wrote can end the element.
std::string packed_element(std::string_view id, std::string_view text) {
  const std::string bytes = deflated(text);
  std::string letters(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), ' ');
  sodium_bin2base64(letters.data(), letters.size(),
                    reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  letters.pop_back();
  return std::format("<script type=\"text/plain\" id=\"{}\">{}</script>\n", id, letters);
}

std::string html_text(std::string_view text) {
  std::string html;
  for (const char letter : printable(text)) {
    html += letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string(1, letter);
  }
  return html;
}

std::string json_lines(std::string_view text) {
  std::string clean;
  for (const auto line : std::views::split(text, '\n')) {
    clean += printable(std::string_view(line));
    clean += '\n';
  }
  if (!clean.empty()) clean.pop_back();
  return json::to_text(clean);
}

std::string json_list(const auto& items, const auto& object_for) {
  std::string list;
  for (const auto& item : items) {
    if (!list.empty()) list += ',';
    list += object_for(item);
  }
  return std::format("[{}]", list);
}

std::string competition_json(const Competition& competition) {
  const auto row_json = [](const Competition::Row& row) {
    return std::format(
        R"({{"rank":{},"name":{},"points":{},"rating":{},"uncertainty":{},"note":{}}})", row.rank,
        json_lines(row.name), json::to_text(row.points), json::to_text(row.rating),
        json::to_text(row.uncertainty), json_lines(row.note));
  };
  const auto failure_json = [](const Competition::Failure& failure) {
    return std::format(R"({{"entry":{},"what":{},"output":{},"game":{}}})", failure.entry,
                       json_lines(failure.what), json_lines(failure.output),
                       json::to_text(failure.game));
  };
  const auto game_json = [](const Competition::Match& game) {
    return std::format(R"({{"label":{},"players":{},"places":{}}})", json_lines(game.label),
                       json::to_text(game.players), json::to_text(game.places));
  };
  return std::format(R"({{"title":{},"summary":{},"standings":{},"failures":{},"games":{}}})",
                     json_lines(competition.title), json_lines(competition.summary),
                     json_list(competition.standings, row_json),
                     json_list(competition.failures, failure_json),
                     json_list(competition.games, game_json));
}

// The games that have a replay, those most worth carrying first: the failures, then a game of
// every pairing, then one of each other way in which it ended, and so on round again.
std::vector<int> replays_by_worth(const Competition& competition) {
  std::set<int> failed;
  for (const auto& failure : competition.failures) {
    if (failure.game) failed.insert(*failure.game);
  }
  struct Tally {
    int order = 0;
    int games = 0;
  };
  using Outcome = std::map<int, int>;  // Places by entry.
  std::map<std::set<int>, std::map<Outcome, Tally>> pairings;
  std::vector<std::tuple<bool, int, int, int>> turns;
  for (int index = 0; const auto& game : competition.games) {
    if (game.frames) {
      auto& outcomes = pairings[std::ranges::to<std::set>(game.players)];
      Outcome outcome;
      for (const auto [entry, place] : std::views::zip(game.players, game.places)) {
        outcome[entry] = place;
      }
      const int order = static_cast<int>(outcomes.size());
      Tally& tally = outcomes.try_emplace(outcome, Tally{order, 0}).first->second;
      turns.emplace_back(!failed.contains(index), tally.games++, tally.order, index);
    }
    ++index;
  }
  std::ranges::sort(turns);
  return turns | std::views::elements<3> | std::ranges::to<std::vector>();
}

// A narration and then its frame, a line each, as a server would send them.
std::string narrated_replay(const Competition& competition, const Competition::Match& game) {
  std::vector<std::string> names;
  names.reserve(game.players.size());
  for (const int entry : game.players) {
    names.push_back(printable(competition.standings.at(entry).name));
  }
  std::string lines;
  for (const reply::Frame& frame : game.frames()) {
    lines += encode(narration_of(frame, names));
    lines += encode(frame);
  }
  return lines;
}

std::string replay_elements(const Competition& competition, std::size_t room) {
  // One long game does not keep out the rest, and a full page does not read every replay.
  int misses_left = 10;
  std::string elements;
  for (const int index : replays_by_worth(competition)) {
    const std::string lines = narrated_replay(competition, competition.games[index]);
    if (lines.empty()) continue;
    const std::string element = packed_element(std::format("replay-{}", index), lines);
    if (elements.size() + element.size() <= room) {
      elements += element;
    } else if (--misses_left == 0) {
      break;
    }
  }
  return elements;
}

// What shows where the script does not run, as in a mail program's preview.
std::string plain_standings(const Competition& competition) {
  std::string rows;
  for (const auto& row : competition.standings) {
    const std::string rating =
        row.uncertainty > 0 ? std::format("{:.0f} ± {:.0f}", row.rating, row.uncertainty) : "–";
    rows += std::format("<tr><td>{}<td>{}<td>{}<td>{}\n", row.rank, html_text(row.name),
                        std::round(row.points * 100) / 100, rating);
  }
  return std::format(
      "<div id=\"plain\" class=\"competition\"><h1>{}</h1><p>{}</p>\n<table class=\"ranking\">"
      "<tr><th>Rank<th>Name<th>Points<th>Rating\n{}</table>\n<p>{}</p></div>\n",
      html_text(competition.title), html_text(competition.summary), rows,
      page_script().empty()
          ? "This parlor-bot was built without Node, so the page has no crosstable or replays."
          : "For the crosstable and the replays, save this file and open it in a recent browser.");
}

}  // namespace

std::string page_for(const Competition& competition, std::size_t room) {
  std::string page =
      std::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'">
<title>{}</title>
<style>{}</style>
<body>
{})",
                  html_text(competition.title), page_style(), plain_standings(competition));
  if (page_script().empty()) return page;
  page += packed_element("competition", competition_json(competition));
  page += replay_elements(competition, room);
  page += std::format("<script type=\"module\">{}</script>\n", page_script());
  return page;
}

}  // namespace parlor::arena
