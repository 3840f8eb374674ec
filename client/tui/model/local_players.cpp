#include "client/tui/model/local_players.hpp"

#include "protocol/text.hpp"

namespace parlor::tui {

LocalPlayers::LocalPlayers(VisitPtr visit, TablePlan plan)
    : visit_(std::move(visit)),
      plan_(std::move(plan)),
      players_(visit_->people().size(), {.arriving = true, .returning = !plan_.request}) {
  if (!plan_.request) return;
  visit_->take_table_news();  // It is about an earlier table.
  visit_->send(*plan_.request);
}

void LocalPlayers::update(Time now) {
  for (const Received& received : visit_->take_table_news())
    read(received.person, received.message, now);
  if (plan_.only_to_leave && !give_up_at_ && all_arrived()) {
    plan_.match.empty() || plan_.match == code_ ? leave(now) : void(give_up_at_ = now);
  }
  for (std::size_t person = 0; person < players_.size(); ++person) {
    const Person& link = visit_->people()[person];
    if (link.lost() && players_[person].present()) {
      players_[person] = {};
      farewell_ = link.trouble->message;
      complaint_ = {{link.trouble->code, farewell_}};
    }
    if (link.connected) send_due(person, now);
  }
  gave_up_ = give_up_at_ && now >= *give_up_at_;
}

void LocalPlayers::read(std::size_t person, const ServerMessage& message, Time now) {
  LocalPlayer& player = players_[person];
  const bool narrates = mirror_ && person == narrator();
  std::visit(Overloaded{[&](const reply::Welcome& welcome) { on_welcome(person, welcome); },
                        [&](const reply::Joined& joined) { on_joined(person, joined); },
                        [&](const reply::Left& left) { on_left(player, left.reason); },
                        [&](const reply::Table& table) {
                          player.table = table;
                          adopt_table();
                        },
                        [&](const reply::State& state) { on_state(state, now); },
                        [&](const reply::Waiting& awaited) {
                          if (mirror_) mirror_->receive(awaited);
                        },
                        [&](const reply::Error& error) { on_error(player, error, now); },
                        [&](const reply::Notice& notice) {
                          if (notice.code == code::new_password) return;
                          const bool asks = notice.code == code::approval;
                          if (notice.code == code::declined) {
                            declined_ = notice.message;
                          } else if (!asks) {
                            notice_ = notice.code == code::storage_restored ? "" : notice.message;
                          }
                          if (!narrates) return;
                          // As chat, so that play does not scroll it away.
                          mirror_->playback().log(notice.message + (asks ? " See Ctrl-P." : ""),
                                                  style::warning, asks);
                        },
                        [&](const reply::Renamed& renamed) {
                          if (mirror_)
                            mirror_->playback().log(renamed_text(renamed), style::warning, true);
                        },
                        [&](const reply::Clock& clock) {
                          if (!narrates) return;
                          mirror_->receive(clock, now);
                          follow_pause();
                        },
                        [&](const reply::Chat& chat) {
                          if (narrates) mirror_->receive(chat, now);
                        },
                        [](const auto&) {}},
             message);
}

void LocalPlayers::adopt_table() {
  const auto teller = narrator();
  if (!teller) return;
  const auto& table = players_[*teller].table;
  if (table && table->match == code_)
    mirror_ ? mirror_->receive(*table) : void(mirror_.emplace(*table));
}

void LocalPlayers::on_welcome(std::size_t person, const reply::Welcome& welcome) {
  LocalPlayer& player = players_[person];
  notice_.clear();
  rematch_of_.clear();
  pausing_on_purpose_ = false;
  if (auto_pause_ == AutoPause::asked || auto_pause_ == AutoPause::resuming)
    auto_pause_ = AutoPause::held;
  // These may or may not have arrived. Their seq keeps them from acting twice.
  player.command_sent = player.quit_sent = false;
  const bool had_place = !player.match.empty() || player.returning;
  if (welcome.rejoined && !had_place && person == 0) {
    // The name has a seat already, so the table that these were for will be refused.
    plan_.bots.clear();
    plan_.guests.clear();
    plan_.start_when_full = false;
  }
  if (welcome.rejoined || !had_place) return;
  if (at_table(player) && !player.seat && player.exit == Exit::none) {
    visit_->send(request::Watch{code_}, person);
    player = {.arriving = true};
  } else {
    if (player.exit == Exit::none)
      farewell_ = "Your place at the table is gone. The game may have ended.";
    player = {};
  }
}

void LocalPlayers::on_joined(std::size_t person, const reply::Joined& joined) {
  LocalPlayer& player = players_[person];
  // A guest's name may hold a seat at some other table, which must not take the rest of us there.
  if (person > 0 && !code_.empty() && joined.match != code_ && player.match.empty()) {
    if (player.returning) player = {};
    return;
  }
  player.arriving = player.returning = false;
  player.match = joined.match;
  player.seat = joined.seat;
  if (joined.match == code_) return;

  code_ = joined.match;
  for (const auto& bot : std::exchange(plan_.bots, {})) visit_->send(bot, person);
  // Those who quit the last game are welcome at the next.
  for (std::size_t other = 0; other < players_.size(); ++other) {
    if (players_[other].present() || !players_[other].seat) continue;
    visit_->send(request::Join{code_, players_[other].seat}, other);
    players_[other].arriving = true;
  }
  for (const auto& guest : std::exchange(plan_.guests, {})) seat_guest(guest);
}

void LocalPlayers::on_left(LocalPlayer& player, LeaveReason reason) {
  if (reason == LeaveReason::removed) farewell_ = "The host has removed you from the table.";
  if (reason == LeaveReason::saved) {
    const bool watched = at_table(player) && !player.seat;
    farewell_ = watched ? "The host has saved the game, to go on with later." : where_to_find_save;
  }
  if (reason == LeaveReason::closed)
    farewell_ =
        declined_.empty() || (mirror_ && mirror_->seq()) ? "The table has closed." : declined_;
  if (player.exit != Exit::none) farewell_.clear();
  player = {.seat = mirror_ && mirror_->in_play() ? player.seat : std::nullopt};
  adopt_table();
}

void LocalPlayers::on_state(const reply::State& state, Time now) {
  if (!mirror_) return;
  const auto before = mirror_->seq();
  mirror_->receive(state, now);
  follow_pause();
  if (mirror_->seq() == before) return;
  for (LocalPlayer& player : players_) player.command.reset();
}

void LocalPlayers::on_error(LocalPlayer& player, const reply::Error& error, Time now) {
  static constexpr std::array arrivals{request::Create::type, request::Join::type,
                                       request::Watch::type,  request::Load::type,
                                       request::Invite::type, request::PlayNow::type};
  static constexpr std::array commands{request::Move::type, request::Roll::type,
                                       request::Undo::type};
  constexpr Millis breather{20};
  if (error.code == code::unreadable) return on_unreadable(error);
  // Leaving a tournament may have taken us from its table already.
  if (error.request == request::Quit::type && error.code == code::not_at_table) return;
  if (error.request == request::Pause::type || error.request == request::Resume::type)
    return on_pause_refused(error);

  const bool about_command = may_be_about(error, commands);
  const bool about_quit = may_be_about(error, {&request::Quit::type, 1});
  if (player.arriving && may_be_about(error, arrivals)) {
    player = {};
    farewell_ = error.message;
    complaint_ = error;
  } else if ((about_command || about_quit) &&
             (error.code == code::busy || error.code == code::stale)) {
    // A command lasts only until the next state, so one that is still here is still right.
    if (about_command && error.code == code::busy) player.command_sent = false;
    if (about_quit) player.quit_sent = false;
    retry_at_ = now + breather;
  } else if (error.code != code::not_your_turn) {  // As a move sent again after a rejoin may be.
    if (about_command) player.command.reset();
    if (about_quit && player.exit == Exit::game) {
      player.exit = Exit::none;
      player.quit_sent = player.quit_was_move = false;
    }
    if (may_be_about(error, {&request::Rematch::type, 1})) rematch_of_.clear();
    complaint_ = error;
  }
}

void LocalPlayers::on_unreadable(const reply::Error& error) {
  static constexpr std::array vital{reply::Joined::type, reply::Left::type, reply::Table::type,
                                    reply::State::type};
  if (!may_be_about(error, vital)) {
    if (mirror_) mirror_->playback().log(error.message, style::warning);
    return;
  }
  // A quit would forfeit a game that may be live, so those with a seat in one only go away.
  const bool nothing_at_stake = mirror_ && (mirror_->result() || !is_seated());
  for (std::size_t person = 0; person < players_.size(); ++person) {
    if (nothing_at_stake && players_[person].present()) visit_->send(request::Quit{}, person);
    players_[person] = {};
  }
  farewell_ = error.message;
  if (nothing_at_stake) return;
  farewell_ += " You have left the server without giving up your seat.";
  visit_->hang_up({false, error.code, farewell_});
}

void LocalPlayers::send_due(std::size_t person, Time now) {
  LocalPlayer& player = players_[person];
  if (player.match.empty() || now < retry_at_) return;
  const bool playing = mirror_ && mirror_->in_play() && player.seat;
  if (!playing && player.exit == Exit::game) player.exit = Exit::none;
  if (!playing && player.quit_was_move) player.quit_sent = player.quit_was_move = false;

  if (playing && ending_) return;

  if (player.exit != Exit::none && !std::exchange(player.quit_sent, true)) {
    player.quit_was_move = playing;
    visit_->send(request::Quit{{playing ? mirror_->seq() : std::nullopt}}, person);
  }
  const bool due = player.command && playing && now >= mirror_->playback().busy_until();
  if (due && !std::exchange(player.command_sent, true)) visit_->send(*player.command, person);
}

void LocalPlayers::start_if_ready(Time now) {
  if (!plan_.start_when_full || !is_host() || mirror_->seq()) return;
  const Seats ours = status(now).ours;
  const auto& seats = mirror_->table().seats;
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    if (seats[seat].presence != Presence::here || !(seats[seat].bot || ours.contains(seat))) return;
  }
  plan_.start_when_full = false;
  if (mirror_->table().phase == Phase::waiting) command_as_host(request::Start{});
}

bool LocalPlayers::all_arrived() const {
  return mirror_ && (mirror_->seq() || mirror_->table().phase == Phase::waiting) &&
         std::ranges::none_of(players_, &LocalPlayer::arriving);
}

WakeTime LocalPlayers::wake_time(Time now) const {
  const WakeTime own = earlier(give_up_at_, retry_at_ > now ? WakeTime(retry_at_) : std::nullopt);
  return mirror_ ? earlier(own, mirror_->wake_time(now)) : own;
}

std::optional<std::size_t> LocalPlayers::narrator() const {
  for (std::size_t person = 0; person < players_.size(); ++person) {
    if (at_table(players_[person])) return person;
  }
  return std::nullopt;
}

std::optional<std::size_t> LocalPlayers::host() const {
  for (std::size_t person = 0; mirror_ && person < players_.size(); ++person) {
    if (at_table(players_[person]) &&
        visit_->people()[person].identity.name == mirror_->table().host)
      return person;
  }
  return std::nullopt;
}

// One who is staying, if there is one: the server will not hear the others for long.
std::optional<std::size_t> LocalPlayers::seated() const {
  std::optional<std::size_t> found;
  for (std::size_t person = 0; person < players_.size(); ++person) {
    if (!at_table(players_[person]) || !players_[person].seat) continue;
    if (players_[person].exit == Exit::none) return person;
    if (!found) found = person;
  }
  return found;
}

PlayStatus LocalPlayers::status(Time now) const {
  PlayStatus status = mirror_->status(now);
  Seats acted;
  for (const LocalPlayer& player : players_) {
    if (player.seat) status.keyboard.add(*player.seat);
    if (player.match.empty() || !player.seat) continue;
    status.ours.add(*player.seat);
    if (player.command) (player.command_sent ? acted : status.queued).add(*player.seat);
  }
  status.waiting = status.waiting.without(acted);
  return status;
}

std::optional<RememberedSeats> LocalPlayers::seats_to_remember() const {
  if (!mirror_ || mirror_->result()) return std::nullopt;
  RememberedSeats remembered{
      visit_->access(), std::string(title_of(mirror_->table().game())), {}, code_};
  for (std::size_t person = 0; person < players_.size(); ++person) {
    const LocalPlayer& player = players_[person];
    if (player.returning || (at_table(player) && player.seat))
      remembered.people.push_back(visit_->people()[person].identity);
  }
  return remembered.people.empty() ? std::nullopt : std::optional(remembered);
}

bool LocalPlayers::ended() const {
  return gave_up_ || std::ranges::none_of(players_, &LocalPlayer::present);
}

bool LocalPlayers::left_a_crowd() const {
  return visit_->access().is_private() && mirror_ && mirror_->in_play() &&
         mirror_->table().seats.size() > 2 && !status({}).keyboard.empty();
}

const client::LinkTrouble* LocalPlayers::cut_off() const {
  for (const Person& person : visit_->people()) {
    if (person.trouble && person.trouble->retrying) return &*person.trouble;
  }
  return nullptr;
}

std::string LocalPlayers::alert() const {
  const auto* trouble = cut_off();
  return trouble != nullptr ? trouble->message + " Trying to rejoin…" : notice_;
}

void LocalPlayers::give(SeatCommand command) {
  for (LocalPlayer& player : players_) {
    if (!at_table(player) || player.seat != command.seat) continue;
    player.command = std::move(command.message);
    player.command_sent = false;
    return;
  }
}

void LocalPlayers::command_as_host(const ClientMessage& message) {
  if (const auto person = host()) visit_->send(message, *person);
}

void LocalPlayers::seat_guest(const TablePlan::Guest& guest) {
  const auto& people = visit_->people();
  const auto known = std::ranges::find_if(people, [&](const Person& one) {
    return !one.lost() && name_key(one.identity.name) == name_key(guest.name);
  });
  const auto person = static_cast<std::size_t>(known - people.begin());
  if (known == people.end()) visit_->add_person({guest.name});
  players_.resize(people.size());
  players_[person].arriving = players_[person].match.empty();
  visit_->send(request::Join{code_, guest.seat}, person);
}

void LocalPlayers::invite(const std::string& name) {
  if (const auto person = seated())
    visit_->send(request::Invite{name, mirror_->table().game()}, *person);
}

void LocalPlayers::chat(const std::string& text) {
  if (const auto person = narrator()) visit_->send(request::Chat{text}, *person);
}

void LocalPlayers::rematch() {
  if (std::exchange(rematch_of_, mirror_->table().match) == mirror_->table().match) return;
  plan_.start_when_full = true;
  for (std::size_t person = 0; person < players_.size(); ++person) {
    if (at_table(players_[person])) visit_->send(request::Rematch{}, person);
  }
}

void LocalPlayers::quit(Seat seat) {
  for (LocalPlayer& player : players_) {
    if (at_table(player) && player.seat == seat) player.exit = Exit::game;
  }
}

bool LocalPlayers::leaving_ends_game(Time now) const {
  const int ours = mirror_ && mirror_->in_play() ? status(now).ours.size() : 0;
  return ours > 1 && ours == std::ssize(mirror_->table().seats) && is_host();
}

void LocalPlayers::leave(Time now) {
  ending_ = leaving_ends_game(now);
  if (ending_) command_as_host(request::End{});
  for (LocalPlayer& player : players_) player.exit = Exit::table;
  // A server that does not answer must not keep anybody here.
  give_up_at_ = now + (mirror_ && alert().empty() ? std::chrono::seconds(2) : Millis(0));
}

}  // namespace parlor::tui
