#include "client/tui/session/sitting.hpp"

#include "protocol/text.hpp"

namespace parlor::tui {

Sitting::Sitting(SessionPtr session, TablePlan plan)
    : session_(std::move(session)),
      plan_(std::move(plan)),
      members_(session_->people().size(), {.arriving = true, .returning = !plan_.request}) {
  if (!plan_.request) return;
  take_mail();  // It is about an earlier table.
  session_->send(*plan_.request);
}

std::vector<Letter> Sitting::take_mail() {
  return session_->take_all<reply::Welcome, reply::Joined, reply::Left, reply::Table, reply::State,
                            reply::Clock, reply::Chat, reply::Error, reply::Notice>();
}

void Sitting::update(Time now) {
  for (const Letter& letter : take_mail()) read(letter.person, letter.message, now);
  if (plan_.only_to_leave && !give_up_at_ && all_arrived()) leave(now);
  for (std::size_t person = 0; person < members_.size(); ++person) {
    const Person& link = session_->people()[person];
    if (link.lost() && members_[person].present()) {
      members_[person] = {};
      complaint_ = farewell_ = link.trouble->message;
    }
    if (link.connected) send_due(person, now);
  }
  start_if_ready(now);
  gave_up_ = give_up_at_ && now >= *give_up_at_;
}

void Sitting::read(std::size_t person, const ServerMessage& message, Time now) {
  Member& member = members_[person];
  const bool narrates = match_ && person == narrator();
  std::visit(Overloaded{[&](const reply::Welcome& welcome) { on_welcome(person, welcome); },
                        [&](const reply::Joined& joined) { on_joined(person, joined); },
                        [&](const reply::Left& left) { on_left(member, left.reason); },
                        [&](const reply::Table& table) {
                          member.table = table;
                          adopt_table();
                        },
                        [&](const reply::State& state) { on_state(state, now); },
                        [&](const reply::Error& error) { on_error(member, error, now); },
                        [&](const reply::Notice& notice) {
                          notice_ = notice.code == code::storage_restored ? "" : notice.message;
                          if (narrates) match_->playback().log(notice.message, style::warning);
                        },
                        [&](const reply::Clock& clock) {
                          if (narrates) match_->receive(clock, now);
                        },
                        [&](const reply::Chat& chat) {
                          if (narrates) match_->receive(chat, now);
                        },
                        [](const auto&) {}},
             message);
}

void Sitting::adopt_table() {
  const auto teller = narrator();
  if (!teller) return;
  const auto& table = members_[*teller].table;
  if (table && table->match == code_)
    match_ ? match_->receive(*table) : void(match_.emplace(*table));
}

void Sitting::on_welcome(std::size_t person, const reply::Welcome& welcome) {
  Member& member = members_[person];
  notice_.clear();
  rematch_of_.clear();
  // These may or may not have arrived. Their seq keeps them from acting twice.
  member.order_sent = member.quit_sent = false;
  const bool had_place = !member.match.empty() || member.returning;
  if (welcome.rejoined || !had_place) return;
  if (at_table(member) && !member.seat && member.exit == Exit::none) {
    session_->send(request::Watch{code_}, person);
    member = {.arriving = true};
  } else {
    if (member.exit == Exit::none)
      farewell_ = "Your place at the table is gone. The game may have ended.";
    member = {};
  }
}

void Sitting::on_joined(std::size_t person, const reply::Joined& joined) {
  Member& member = members_[person];
  member.arriving = member.returning = false;
  member.match = joined.match;
  member.seat = joined.seat;
  if (joined.match == code_) return;

  code_ = joined.match;
  for (const auto& bot : std::exchange(plan_.bots, {})) session_->send(bot, person);
  // Those who quit the last game are welcome at the next.
  for (std::size_t other = 0; other < members_.size(); ++other) {
    if (members_[other].present() || !members_[other].seat) continue;
    session_->send(request::Join{code_, members_[other].seat}, other);
    members_[other].arriving = true;
  }
  for (const auto& guest : std::exchange(plan_.guests, {})) seat_guest(guest);
}

void Sitting::on_left(Member& member, LeaveReason reason) {
  if (reason == LeaveReason::removed) farewell_ = "The host has removed you from the table.";
  if (reason == LeaveReason::saved) farewell_ = "The host has saved the game, to go on with later.";
  if (reason == LeaveReason::closed) farewell_ = "The table has closed.";
  if (member.exit != Exit::none) farewell_.clear();
  member = {.seat = match_ && match_->in_play() ? member.seat : std::nullopt};
  adopt_table();
}

void Sitting::on_state(const reply::State& state, Time now) {
  if (!match_) return;
  const auto before = match_->seq();
  match_->receive(state, now);
  if (match_->seq() == before) return;
  for (Member& member : members_) member.order.reset();
}

void Sitting::on_error(Member& member, const reply::Error& error, Time now) {
  constexpr Millis breather{20};
  if (member.arriving) {
    member = {};
    complaint_ = farewell_ = error.message;
  } else if (error.code == code::busy || error.code == code::stale) {
    // An order lasts only until the next state, so one that is still here is still right.
    if (error.code == code::busy) member.order_sent = false;
    member.quit_sent = false;
    retry_at_ = now + breather;
  } else if (error.code != code::not_your_turn) {  // As a move sent again after a rejoin may be.
    member.order.reset();
    rematch_of_.clear();
    complaint_ = error.message;
  }
}

void Sitting::send_due(std::size_t person, Time now) {
  Member& member = members_[person];
  if (member.match.empty() || now < retry_at_) return;
  const bool playing = match_ && match_->in_play() && member.seat;
  if (!playing && member.exit == Exit::game) member.exit = Exit::none;
  if (!playing && member.quit_was_move) member.quit_sent = member.quit_was_move = false;

  if (playing && ending_) return;

  if (member.exit != Exit::none && !std::exchange(member.quit_sent, true)) {
    member.quit_was_move = playing;
    session_->send(request::Quit{{playing ? match_->seq() : std::nullopt}}, person);
  }
  const bool due = member.order && playing && now >= match_->playback().busy_until();
  if (due && !std::exchange(member.order_sent, true)) session_->send(*member.order, person);
}

void Sitting::start_if_ready(Time now) {
  if (!plan_.start_when_full || !is_host() || match_->seq()) return;
  const Seats ours = moment(now).ours;
  const auto& seats = match_->table().seats;
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    if (seats[seat].presence != Presence::here || !(seats[seat].bot || ours.contains(seat))) return;
  }
  plan_.start_when_full = false;
  if (match_->table().phase == Phase::waiting) command_as_host(request::Start{});
}

bool Sitting::all_arrived() const {
  return match_ && (match_->seq() || match_->table().phase == Phase::waiting) &&
         std::ranges::none_of(members_, &Member::arriving);
}

Alarm Sitting::alarm(Time now) const {
  const Alarm own = earlier(give_up_at_, retry_at_ > now ? Alarm(retry_at_) : std::nullopt);
  return match_ ? earlier(own, match_->alarm(now)) : own;
}

std::optional<std::size_t> Sitting::narrator() const {
  for (std::size_t person = 0; person < members_.size(); ++person) {
    if (at_table(members_[person])) return person;
  }
  return std::nullopt;
}

std::optional<std::size_t> Sitting::host() const {
  for (std::size_t person = 0; match_ && person < members_.size(); ++person) {
    if (at_table(members_[person]) &&
        session_->people()[person].identity.name == match_->table().host)
      return person;
  }
  return std::nullopt;
}

Moment Sitting::moment(Time now) const {
  Moment moment = match_->moment(now);
  Seats acted;
  for (const Member& member : members_) {
    if (member.match.empty() || !member.seat) continue;
    moment.ours.add(*member.seat);
    if (member.order && member.order_sent) acted.add(*member.seat);
  }
  const Seats waiting = std::exchange(moment.waiting, {});
  for (Seat seat = 0; seat < max_seats; ++seat) {
    if (waiting.contains(seat) && !acted.contains(seat)) moment.waiting.add(seat);
  }
  return moment;
}

std::optional<Ticket> Sitting::ticket() const {
  if (!match_ || match_->result()) return std::nullopt;
  Ticket ticket{session_->venue(), std::string(title_of(match_->table().game()))};
  for (std::size_t person = 0; person < members_.size(); ++person) {
    const Member& member = members_[person];
    if (member.returning || (at_table(member) && member.seat))
      ticket.people.push_back(session_->people()[person].identity);
  }
  return ticket.people.empty() ? std::nullopt : std::optional(ticket);
}

bool Sitting::ended() const { return gave_up_ || std::ranges::none_of(members_, &Member::present); }

std::string Sitting::alert() const {
  for (const Person& person : session_->people()) {
    if (person.trouble && person.trouble->retrying)
      return person.trouble->message + " Trying to rejoin…";
  }
  return notice_;
}

void Sitting::give(Order order) {
  for (Member& member : members_) {
    if (!at_table(member) || member.seat != order.seat) continue;
    member.order = std::move(order.message);
    member.order_sent = false;
    return;
  }
}

void Sitting::command_as_host(const ClientMessage& message) {
  if (const auto person = host()) session_->send(message, *person);
}

void Sitting::seat_guest(const TablePlan::Guest& guest) {
  const auto& people = session_->people();
  const auto known = std::ranges::find_if(people, [&](const Person& one) {
    return !one.lost() && name_key(one.identity.name) == name_key(guest.name);
  });
  const auto person = static_cast<std::size_t>(known - people.begin());
  if (known == people.end()) session_->add_person({guest.name});
  members_.resize(people.size());
  members_[person].arriving = members_[person].match.empty();
  session_->send(request::Join{code_, guest.seat}, person);
}

void Sitting::chat(const std::string& text) {
  if (const auto person = narrator()) session_->send(request::Chat{checked_chat(text)}, *person);
}

void Sitting::rematch() {
  if (std::exchange(rematch_of_, match_->table().match) == match_->table().match) return;
  plan_.start_when_full = true;
  for (std::size_t person = 0; person < members_.size(); ++person) {
    if (at_table(members_[person])) session_->send(request::Rematch{}, person);
  }
}

void Sitting::quit(Seat seat) {
  for (Member& member : members_) {
    if (at_table(member) && member.seat == seat) member.exit = Exit::game;
  }
}

void Sitting::leave(Time now) {
  // If the whole table quit one by one, the last to go would be handed a win.
  const int ours = match_ && match_->in_play() ? moment(now).ours.size() : 0;
  ending_ = ours > 1 && ours == std::ssize(match_->table().seats) && is_host();
  if (ending_) command_as_host(request::End{});
  for (Member& member : members_) member.exit = Exit::table;
  // A server that does not answer must not keep anybody here.
  give_up_at_ = now + (match_ && alert().empty() ? std::chrono::seconds(2) : Millis(0));
}

}  // namespace parlor::tui
