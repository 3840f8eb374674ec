#include "server/lobby.hpp"

#include "platform/system.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/store/store.hpp"

namespace parlor::server {
namespace {

constexpr const char* halted_message =
    "The server cannot write to its disk, so play is paused. Nothing that you have seen is lost.";

Table& table_of(const Session& session) {
  if (session.table == nullptr) {
    throw Refusal(code::not_at_table, "You are not at a table. Create, join or watch one first.");
  }
  return *session.table;
}

// Which of the commands of a match this is, if it is one.
std::optional<std::pair<Step::Kind, std::optional<int>>> as_command(const ClientMessage& message) {
  if (const auto* move = std::get_if<request::Move>(&message))
    return {{Step::Kind::move, move->seq}};
  if (const auto* roll = std::get_if<request::Roll>(&message))
    return {{Step::Kind::roll, roll->seq}};
  if (const auto* undo = std::get_if<request::Undo>(&message))
    return {{Step::Kind::undo, undo->seq}};
  if (const auto* quit = std::get_if<request::Quit>(&message))
    return {{Step::Kind::quit, quit->seq}};
  return std::nullopt;
}

template <class... Request>
bool is_one_of(const ClientMessage& message) {
  return (std::holds_alternative<Request>(message) || ...);
}

bool may_ask(Session& session, TimePoint now) {
  const auto& quota = session.quota();
  return session.requests.take(now) && (!quota || quota->requests.take(now));
}

// The limit on new tables covers these.
bool comes_once_a_table(const ClientMessage& message) {
  using namespace request;
  return is_one_of<Create, Load, Rematch, Start, End, Save>(message);
}

}  // namespace

Lobby::Lobby(const Services& services, std::string pass)
    : services_(services),
      results_(services.store.database()),
      leaderboards_(services, outbox_, results_),
      replays_(services, outbox_),
      table_list_(services.scheduler, outbox_),
      tables_(services, outbox_, results_, leaderboards_, [this] { table_list_.tables_changed(); }),
      admission_(services, tables_, std::move(pass)),
      started_(services.scheduler.now()),
      retry_(services.scheduler, [] {}) {}

void Lobby::receive(Session& session, std::string_view line) {
  if (session.stage == Session::Stage::gone || stopped_) return;
  if (halted_) return refuse(session, {code::storage, halted_message});
  try {
    const json::Node& node = document_.parse(line);
    const auto message = decode_client_message(node);
    if (session.stage == Session::Stage::stranger) {
      const auto* hello = message ? std::get_if<request::Hello>(&*message) : nullptr;
      if (hello == nullptr) {
        throw Refusal(code::hello_first,
                      R"(Begin with {"type":"hello","protocol":1,"name":"YOUR NAME"}.)");
      }
      return greet(session, *hello);
    }
    if (!message) throw Refusal(code::unsupported, "This server knows no message of that type.");
    if (const auto command = as_command(*message)) {
      table_of(session).command(session, command->first, command->second, node);
      // Playing earns both, so that neither stale commands nor match after match ever add up.
      if (session.table == nullptr) return;
      session.refusals.give_back();
      session.requests.give_back();
    } else {
      handle(session, *message);
    }
  } catch (const Refusal& refusal) {
    refuse(session, refusal);
  } catch (const std::runtime_error& error) {
    log::error(std::string("Cannot read the database: ") + error.what());
    refuse(session, {code::storage, "The server cannot read its database. Its log says why."});
  }
}

void Lobby::greet(Session& session, const request::Hello& hello) {
  Session* older = admission_.admit(session, hello);
  Table* table = tables_.place_of(session.token);
  outbox_.send(session, reply::Welcome{.token = session.token,
                                       .name = session.name,
                                       .server = services_.settings.name,
                                       .rejoined = table != nullptr});
  if (table != nullptr) table->come_back(session);
  if (older != nullptr) dismiss(*older, {code::replaced, "You have connected from elsewhere."});
}

void Lobby::handle(Session& session, const ClientMessage& message) {
  if (!comes_once_a_table(message) && !may_ask(session, services_.scheduler.now())) {
    throw Refusal(code::too_fast, "Too many requests. Wait a moment.");
  }
  const Table* before = session.table;
  Store& store = services_.store;
  std::visit(
      Overloaded{
          [&](const request::Create& create) { tables_.create(session, create); },
          [&](const request::Load& load) { tables_.load(session, load); },
          [&](const request::Join& join) { tables_.join(session, join); },
          [&](const request::Watch& watch) { tables_.watch(session, watch); },
          [&](const request::Rematch&) { tables_.rematch(session); },
          [&](const request::Start&) { table_of(session).start(session); },
          [&](const request::End&) { table_of(session).end(session); },
          [&](const request::Save&) { table_of(session).save(session); },
          [&](const request::AddBot& add) { table_of(session).add_bot(session, add); },
          [&](const request::Remove& remove) { table_of(session).remove(session, remove.seat); },
          [&](const request::Chat& chat) { table_of(session).chat(session, chat.text); },
          [&](const request::Browse& page) { table_list_.start(session, page, tables_); },
          [&](const request::Leaderboard& page) { leaderboards_.ask(session, page); },
          [&](const request::Replay& page) { replays_.ask(session, page); },
          [&](const request::History& page) { outbox_.send(session, store.history(page)); },
          [&](const request::Saves&) {
            outbox_.send(session, store.saves_of(name_key(session.name)));
          },
          [&](const request::Status&) { outbox_.send(session, status()); },
          [](const request::Host&) { throw Refusal(code::unsupported, "This server cannot."); },
          [](const request::Hello&) {
            throw Refusal(code::bad_message, "You have said hello already.");
          },
          [](const request::Answer&) {},  // receive() takes these.
      },
      message);
  if (session.table != nullptr && session.table != before) table_list_.stop(session);
}

void Lobby::refuse(Session& session, const Refusal& why) {
  const bool may_try_another_name = why.code() == code::name_taken || why.code() == code::bad_name;
  if (session.stage == Session::Stage::stranger && !may_try_another_name) {
    return dismiss(session, why);
  }
  if (!session.refusals.take(services_.scheduler.now())) {
    return dismiss(session, {code::too_fast, "Too many refused messages."});
  }
  const std::string line = encode(error_for(why));
  halted_ ? session.write(line) : outbox_.send_line(session, line);
}

void Lobby::dismiss(Session& session, const Refusal& why) {
  if (session.stage == Session::Stage::gone) return;
  if (halted_) {
    session.write(encode(error_for(why)));
  } else {
    outbox_.send(session, error_for(why));
    outbox_.close(session);
  }
  disconnect(session, true);
}

void Lobby::disconnect(Session& session, bool lost) {
  if (std::exchange(session.stage, Session::Stage::gone) == Session::Stage::gone) return;
  outbox_.hold(session);
  admission_.forget(session);
  table_list_.stop(session);
  if (session.table != nullptr) session.table->disconnect(session, lost);
  if (halted_) session.close();  // The outbox may hold on to it for a long time.
}

void Lobby::drained(Session& session) {
  if (session.table != nullptr) session.table->catch_up(session);
}

void Lobby::flush() {
  tables_.bury_closed();
  if (retry_.is_set()) return;
  // A move that nobody has been told of can wait for the commit that tells.
  if (halted_ || !outbox_.empty() || services_.store.has_changes()) {
    try {
      services_.store.commit();
    } catch (const std::exception& error) {
      return halt(error.what());
    }
  }
  leaderboards_.after_commit();
  outbox_.release();
  if (std::exchange(halted_, false)) {
    log::warn("The database can be written again. Play goes on.");
    tell_at_once(code::storage_restored, "The server can write to its disk again. Play goes on.");
    tables_.set_halted(false);
    flush();
  }
}

void Lobby::halt(const std::string& why) {
  retry_.set_in(std::chrono::seconds(1));
  if (std::exchange(halted_, true)) return;
  log::error("Cannot write the database: " + why + ". Play is paused until that is mended.");
  tell_at_once(code::storage, halted_message);
  tables_.set_halted(true);
}

void Lobby::tell_at_once(std::string_view code, const std::string& message) {
  const std::string line = encode(reply::Notice{{std::string(code), message}});
  admission_.for_each([&](Session& session) { session.write(line); });
}

void Lobby::shut_down() {
  retry_.cancel();
  flush();
  leaderboards_.hurry();
  tell_at_once(code::shutdown, "The server is shutting down. Games go on when it is back.");
  admission_.for_each([&](Session& session) {
    session.stage = Session::Stage::gone;
    session.close();
    parted_.push_back(session.shared_from_this());
  });
  stopped_ = true;
}

reply::Status Lobby::status() const {
  reply::Status status;
  status.version = platform::version();
  status.uptime_seconds = (services_.scheduler.now() - started_) / std::chrono::seconds(1);
  status.connections = std::max(0, admission_.size() - 1);
  admission_.for_each(
      [&](const Session& session) { status.players += int{session.seat.has_value()}; });
  status.timers = services_.scheduler.size();
  status.memory_bytes = platform::resident_bytes();
  tables_.fill_in(status);
  return status;
}

}  // namespace parlor::server
