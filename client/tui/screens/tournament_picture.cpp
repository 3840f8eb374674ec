#include "client/tui/screens/tournament_picture.hpp"

#include <format>

namespace parlor::tui {
namespace {

std::string points_text(double points) { return std::format("{}", std::round(points * 100) / 100); }

std::string length_text(int minutes) {
  if (minutes < 90) return counted(std::max(1, minutes), "minute");
  return std::format("{} hours", std::round(minutes / 30.0) / 2);
}

std::string entrant_label(const reply::Tournament& tournament, const reply::EntrantRow& row) {
  const bool is_us = tournament.you.entry && tournament.you.entry->name == row.name;
  if (is_us) return row.name + " (you)";
  return row.bot && !row.name.contains(" bot") ? row.name + " (bot)" : row.name;
}

std::string entrant_state(const reply::EntrantRow& row) {
  if (row.status.known() == EntrantStatus::here)
    return row.byes > 0 ? counted(row.byes, "bye") : "";
  return row.status.known() == EntrantStatus::out ? "sits out" : std::string(row.status);
}

void draw_entrants(Canvas& canvas, Rect room, const reply::Tournament& tournament,
                   const List& list) {
  Pen pen(canvas, room.inset(1, 0));
  pen.paragraph(tournament.terms + ".");
  pen.write(counted(tournament.entrants, "entrant") + " so far. It will take about ")
      .write(length_text(tournament.minutes_left), style::bold)
      .line(".");
  pen.line(tournament.you.entry ? tournament.you.text : "You are not playing. J enters you.",
           tournament.you.entry ? style::good : style::warning);
  pen.line(tournament.you.organises
               ? "Friends find it under Tournaments in the lobby. Start when all are in."
               : tournament.organiser + " will start it.",
           style::muted);
  const auto row = [&](int index) {
    const reply::EntrantRow& entrant = tournament.standings[index];
    return Row{std::to_string(index + 1), entrant_label(tournament, entrant),
               entrant_state(entrant)};
  };
  list.draw(canvas, room.below(pen.rest().y - room.y + 1),
            {{"", 4, Align::right}, {"Entered"}, {"", 8}}, row, "Nobody has entered yet.");
}

// The last row says why the chosen one stands where it does, or else the first that is level.
void draw_standings(Canvas& canvas, Rect room, const reply::Tournament& tournament,
                    const List& list) {
  const auto& rows = tournament.standings;
  const auto row = [&](int index) {
    const reply::EntrantRow& entrant = rows[index];
    return Row{std::to_string(entrant.rank), entrant_label(tournament, entrant),
               points_text(entrant.points),  std::to_string(entrant.played),
               std::to_string(entrant.wins), points_text(entrant.tiebreak),
               entrant_state(entrant)};
  };
  --room.height;
  list.draw(canvas, room,
            {{"", 4, Align::right},
             {"Name"},
             {"Points", 6, Align::right},
             {"Played", 6, Align::right},
             {"Won", 3, Align::right},
             {"Tiebreak", 8, Align::right},
             {"", 8}},
            row, "");
  const auto has_reason = [&](int at) {
    return at >= 0 && at + 1 < std::ssize(rows) && !rows[at].why.empty();
  };
  int tie = list.selected();
  if (!has_reason(tie)) --tie;
  if (!has_reason(tie)) {
    for (tie = 0; tie < std::ssize(rows) && !has_reason(tie);) ++tie;
  }
  if (!has_reason(tie)) return;
  canvas.write(room.row(room.height).inset(1, 0),
               std::format("{} is {}", rows[tie].name, rows[tie].why), style::muted);
}

void draw_progress(Canvas& canvas, Rect room, const reply::Tournament& tournament,
                   const List& list) {
  Pen pen(canvas, room.inset(1, 0));
  pen.write_right("About " + length_text(tournament.minutes_left) + " to go", style::muted);
  pen.line(tournament.progress, tournament.paused ? style::warning : style::bold);
  if (!tournament.you.text.empty()) pen.paragraph(tournament.you.text, style::accent);
  room = room.below(pen.rest().y - room.y + 1);

  constexpr int most_live = 3;
  const int live = static_cast<int>(tournament.live.size());
  const int shown = std::min(live, most_live);
  room.height -= shown;
  draw_standings(canvas, room, tournament, list);
  for (int index = 0; index < shown; ++index) {
    Pen line(canvas, room.row(room.height + index).inset(1, 0));
    if (index + 1 == shown && live > shown)
      line.write_right(std::format(" and {} more", live - shown), style::muted);
    line.write("● Playing  ", style::good).write(tournament.live[index].text);
  }
}

// Steps are as high as their rank, so those who share one stand level.
void draw_podium(Canvas& canvas, Rect room, const std::vector<reply::EntrantRow>& rows) {
  constexpr std::array<Colour, 3> medals{178, 247, 130};
  constexpr std::array columns{1, 0, 2};
  constexpr int width = 22;
  room = room.centred({3 * (width + 1), room.height});
  for (int index = 0; index < std::min<int>(3, static_cast<int>(rows.size())); ++index) {
    const reply::EntrantRow& row = rows[index];
    const int medal = std::clamp(row.rank, 1, 3) - 1;
    const int height = 4 - medal;
    const Rect step{room.x + columns[index] * (width + 1), room.bottom() - height, width, height};
    const Style metal{.ink = colour::black, .paper = medals[medal], .bold = true, .solid = true};
    canvas.fill(step, metal);
    canvas.write(step.row(height / 2 - 1), ordinal(row.rank), metal, Align::centre);
    canvas.write(step.row(height / 2),
                 points_text(row.points) + (row.points == 1 ? " point" : " points"), metal,
                 Align::centre);
    canvas.write(step.row(-1), row.name, style::bold, Align::centre);
    if (medal > 0) continue;
    canvas.write(step.row(-3), "▲ ▲ ▲", style::strong(medals[0]), Align::centre);
    canvas.write(step.row(-2), "█████", style::strong(medals[0]), Align::centre);
  }
}

void draw_ending(Canvas& canvas, Rect room, const reply::Tournament& tournament, const List& list) {
  constexpr int podium_height = 7;
  canvas.write(room.row(0), tournament.progress, style::accent, Align::centre);
  canvas.write(room.row(1), tournament.you.text, style::plain, Align::centre);
  draw_podium(canvas, {room.x, room.y + 2, room.width, podium_height}, tournament.standings);
  draw_standings(canvas, room.below(podium_height + 3), tournament, list);
}

}  // namespace

void draw_tournament(Canvas& canvas, Rect room, const reply::Tournament& tournament,
                     const List& list) {
  const auto phase = tournament.phase.known();
  if (phase == TournamentPhase::waiting) return draw_entrants(canvas, room, tournament, list);
  if (phase == TournamentPhase::finished) return draw_ending(canvas, room, tournament, list);
  draw_progress(canvas, room, tournament, list);
}

}  // namespace parlor::tui
