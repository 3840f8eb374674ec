#include "server/people/common_room.hpp"

#include <cmath>
#include <format>

#include "protocol/text.hpp"
#include "server/tables/invitations.hpp"
#include "server/tournaments/tournaments.hpp"

namespace parlor::server {
namespace {

reply::Person person_of(const Session& session) {
  reply::Person person{.name = session.name,
                       .text = "in the lobby",
                       .bot = session.bot,
                       .can_invite = can_be_invited(session)};
  const Table* table = session.table;
  if (table == nullptr || table->record().is_private || table->phase() == Phase::finished) {
    if (is_competing(session)) {
      person.doing = Doing::competing;
      person.text = "in a tournament";
    } else if (table != nullptr) {
      person.text = "between games";
    }
    return person;
  }
  const auto [doing, verb] =
      !session.seat                      ? std::pair(Doing::watching, "watching")
      : table->phase() == Phase::playing ? std::pair(Doing::playing, "playing")
      : is_open_to_play_now(*table)      ? std::pair(Doing::seeking, "wants to play")
                                         : std::pair(Doing::waiting, "about to play");
  person.doing = doing;
  person.text = std::format("{} {}", verb, title_of(table->record().game()));
  person.match = table->record().code;
  return person;
}

// In a crowd, only a change of a twentieth is news.
int rough_count(int count) {
  constexpr int exact_up_to = 100;
  if (count <= exact_up_to) return count;
  return exact_up_to + static_cast<int>(20 * std::log(count));
}

}  // namespace

CommonRoom::CommonRoom(Scheduler& scheduler, Outbox& outbox, const People& people)
    : scheduler_(scheduler),
      outbox_(outbox),
      people_(people),
      feed_(scheduler, outbox, [this](const request::Page& page) { return content(page); }) {}

void CommonRoom::look(Session& session, const request::Page& page) {
  const bool is_new = !feed_.has(session) && page.count > 0;
  feed_.start(session, page);
  if (is_new) outbox_.send(session, reply::LobbyChat{{latest_.begin(), latest_.end()}, true});
}

PageFeed::Content CommonRoom::content(const request::Page& page) const {
  reply::People list{{people_.named(), page.offset}};
  for (const Session* session :
       people_.by_arrival() | std::views::drop(page.offset) | std::views::take(page.count)) {
    list.rows.push_back(person_of(*session));
  }
  std::string line = encode(list);
  list.total = rough_count(list.total);
  return {std::move(line), std::hash<std::string>()(encode(list))};
}

void CommonRoom::chat(Session& from, const std::string& text) {
  constexpr std::size_t lines_kept = 20;
  const reply::LobbyChat::Line said{from.name, checked_chat(text)};
  if (!from.chat.take(scheduler_.now()) || !all_chat_.take(scheduler_.now())) {
    throw Refusal(code::too_fast, "That is a lot of chat. Wait a moment.");
  }
  latest_.push_back(said);
  if (latest_.size() > lines_kept) latest_.pop_front();
  const auto line = outbox_.keep(encode(reply::LobbyChat{{said}}));
  if (!feed_.has(from)) outbox_.send(from, line);
  feed_.for_each_reader([&](Session& session) {
    if (!session.congested()) outbox_.send(session, line);
  });
}

}  // namespace parlor::server
