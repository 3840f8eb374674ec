// This keyboard's people at one table, from asking for it until the last of them has left:
// who sits where, who is host, and the commands that are on their way.
#pragma once

#include "client/tui/model/server_visit.hpp"
#include "client/tui/model/table_mirror.hpp"

namespace parlor::tui {

// How to get to a table, and whom to bring.
struct TablePlan {
  struct Guest {
    std::string name;
    Seat seat = 0;
  };

  std::optional<ClientMessage> request{};  // None if the visit's people hold places already.
  std::vector<Guest> guests{};
  std::vector<request::AddBot> bots{};
  bool start_when_full = false;
  bool only_to_leave = false;  // We come back just to give the seats up.
  std::string match{};         // Of those seats, if known. The key may bring us to a newer game.
};

// For a player whose game the host has saved.
inline constexpr std::string_view where_to_find_save =
    "The host has saved the game. To go on with it, press O in this server's lobby.";

inline std::string renamed_text(const reply::Renamed& renamed) {
  return "The host has renamed you to " + renamed.name + ".";
}

// Where the people at this keyboard are looking.
enum class Attention : std::uint8_t { table, dialog, first_rules };

class LocalPlayers {
 public:
  LocalPlayers(VisitPtr visit, TablePlan plan);
  LocalPlayers(const LocalPlayers&) = delete;
  LocalPlayers& operator=(const LocalPlayers&) = delete;
  ~LocalPlayers() { visit_->dismiss_guests(); }

  // Reads what has come, and sends what has become due.
  void update(Time now);
  // Starts a game that was to start by itself, once they are looking. While they are not, stops
  // the clock, if that keeps nobody waiting or they are new to the game.
  void attend(Attention attention, Time now);
  WakeTime wake_time(Time now) const;

  // Null until the server has described the table.
  const TableMirror* mirror() const { return mirror_ ? &*mirror_ : nullptr; }
  TableMirror* mirror() { return mirror_ ? &*mirror_ : nullptr; }
  PlayStatus status(Time now) const;
  bool is_host() const { return host().has_value(); }
  // What we would need to come back, while there is a seat to come back to.
  std::optional<RememberedSeats> seats_to_remember() const;

  bool ended() const;
  // Whether we have left a private game that its bots may play on, and that owes us a result.
  bool left_a_crowd() const;
  bool leaving() const { return give_up_at_ || plan_.only_to_leave; }
  // Why, unless it was our own wish.
  std::string farewell() const { return leaving() ? "" : farewell_; }
  // A refusal that a person should read.
  std::optional<reply::Error> take_complaint() { return std::exchange(complaint_, {}); }
  // What is wrong with the link or the server just now, if anything.
  std::string alert() const;
  // Set while we are trying to get back to the server.
  const client::LinkTrouble* cut_off() const;
  bool is_seated() const { return seated().has_value(); }
  bool can_pause() const;

  // Held until the animation is over.
  void give(SeatCommand command);
  void command_as_host(const ClientMessage& message);
  void seat_guest(const TablePlan::Guest& guest);
  // To a free seat at this table.
  void invite(const std::string& name);
  void chat(const std::string& text);
  void rematch();
  void toggle_pause();
  // Gives up one seat. If that ends the game, its player stays to see the result.
  void quit(Seat seat);
  void leave(Time now);
  // Whether leave() would have the host end the game, as every seat is ours. If they quit one by
  // one, the last to go could be handed a win.
  bool leaving_ends_game(Time now) const;

 private:
  enum class Exit : std::uint8_t { none, game, table };

  // A pause for the length of a dialog. Each request awaits the answer to the last, so that we
  // never take another's pause for ours. It is `overruled` once refused, or resumed by somebody.
  enum class AutoPause : std::uint8_t { none, asked, held, resuming, overruled };

  // One of the visit's people.
  struct LocalPlayer {
    bool arriving = false;
    bool returning = false;  // To a place from before this visit.
    std::string match{};     // Empty while at no table.
    std::optional<Seat> seat{};
    std::optional<reply::Table> table{};
    std::optional<ClientMessage> command{};
    bool command_sent = false;
    Exit exit = Exit::none;
    bool quit_sent = false;
    bool quit_was_move = false;  // If it ended the game, leaving the table takes another.

    bool present() const { return arriving || !match.empty(); }
  };

  void read(std::size_t person, const ServerMessage& message, Time now);
  void on_welcome(std::size_t person, const reply::Welcome& welcome);
  void on_joined(std::size_t person, const reply::Joined& joined);
  void on_left(LocalPlayer& player, LeaveReason reason);
  void on_state(const reply::State& state, Time now);
  void on_error(LocalPlayer& player, const reply::Error& error, Time now);
  void on_unreadable(const reply::Error& error);
  void on_pause_refused(const reply::Error& error);
  void follow_pause();
  void adopt_table();
  void send_due(std::size_t person, Time now);
  void start_if_ready(Time now);
  bool all_arrived() const;

  // Everybody here gets the same news, so one of them tells it.
  std::optional<std::size_t> narrator() const;
  std::optional<std::size_t> host() const;
  std::optional<std::size_t> seated() const;
  bool at_table(const LocalPlayer& player) const { return !code_.empty() && player.match == code_; }

  VisitPtr visit_;
  TablePlan plan_;
  std::vector<LocalPlayer> players_;
  std::string code_;
  std::string rematch_of_;
  std::optional<TableMirror> mirror_;
  Time retry_at_;
  WakeTime give_up_at_;
  bool gave_up_ = false;
  bool ending_ = false;
  AutoPause auto_pause_ = AutoPause::none;
  bool pausing_on_purpose_ = false;  // Until the server answers.
  std::string farewell_;
  std::optional<reply::Error> complaint_;
  std::string notice_;
  std::string declined_;  // The last no to an invitation, which may close the table.
};

}  // namespace parlor::tui
