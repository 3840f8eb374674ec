#include "server/lobby.hpp"

#include "platform/system.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"

namespace parlor::server {
namespace {

constexpr const char* cannot_write =
    "The server cannot write to its disk, so play is paused. Nothing that you have seen is lost.";
constexpr const char* data_is_gone =
    "The server's data was deleted or moved. Make its folder again to play on.";

std::string_view type_of(const json::Node* message) {
  constexpr std::size_t longest = 64;
  const json::Node* type = message == nullptr ? nullptr : message->find("type");
  const auto* word = type == nullptr ? nullptr : type->as<std::string_view>();
  return word != nullptr && word->size() <= longest ? *word : "";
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

}  // namespace

Lobby::Lobby(const Services& services, std::string pass)
    : services_(services),
      records_(services, outbox_),
      saves_(services.store.database()),
      people_(services),
      common_room_(services.scheduler, outbox_, people_),
      table_list_(
          services.scheduler, outbox_,
          [this](const auto& page) { return PageFeed::Content{encode(tables_.page(page))}; }),
      tournament_list_(
          services.scheduler, outbox_,
          [this](const auto& page) { return PageFeed::Content{encode(tournaments_.page(page))}; }),
      tables_(
          services, outbox_, [this](const FinishedMatch& match) { on_result(match); },
          [this] {
            table_list_.changed();
            common_room_.changed();
            tables_changed_ = true;
          },
          [this](const std::string& code) { return tournaments_.has_code(code); }),
      tournaments_(services, outbox_, tables_,
                   [this] {
                     tournament_list_.changed();
                     common_room_.changed();
                   }),
      seat_requests_(services, tables_, saves_),
      invitations_(services, outbox_, people_, tables_, seat_requests_),
      admission_(services, outbox_, people_, tables_, tournaments_, std::move(pass)),
      administration_(services, outbox_, people_, tables_, tournaments_, records_,
                      [this](Session& session, const Refusal& why) { dismiss(session, why); }),
      started_(services.scheduler.now()),
      retry_(services.scheduler, [this] {
        if (services_.mend_storage()) records_.leaderboards.put_back();
      }) {}

void Lobby::receive(Session& session, std::string_view line) {
  if (session.stage == Session::Stage::gone || stopped_) return;
  const json::Node* node = nullptr;
  try {
    node = &document_.parse(line);
    if (halted_) throw Refusal(code::storage, *halted_);
    const auto message = decode_client_message(*node);
    if (session.stage == Session::Stage::stranger) {
      if (message && std::holds_alternative<request::Challenge>(*message)) {
        return outbox_.send(session, admission_.challenge(session));
      }
      const auto* hello = message ? std::get_if<request::Hello>(&*message) : nullptr;
      if (hello == nullptr) {
        throw Refusal(code::hello_first,
                      R"(Begin with {"type":"hello","protocol":1,"name":"YOUR NAME"}.)");
      }
      return greet(session, *hello);
    }
    if (!message) throw Refusal(code::unsupported, "This server knows no message of that type.");
    if (const auto command = as_command(*message)) {
      play(session, command->first, command->second, *node);
      // Playing earns both, so that neither stale commands nor match after match ever add up.
      if (session.table == nullptr) return;
      session.refusals.give_back();
      session.requests.give_back();
    } else {
      handle(session, *message);
    }
  } catch (const Refusal& refusal) {
    refuse(session, refusal, type_of(node));
  } catch (const std::runtime_error& error) {
    log::error(std::string("Cannot read the database: ") + error.what());
    refuse(session, {code::storage, "The server cannot read its database. Its log says why."},
           type_of(node));
  }
}

void Lobby::greet(Session& session, const request::Hello& hello) {
  Session* older = admission_.admit(session, hello);
  if (session.takes_name()) {
    log::info(
        session.name + " arrives from " + session.address +
        (session.key.empty() ? ", with no key" : ", device " + sign_in::device_tag(session.key)));
  }
  Table* table = tables_.with_token(session.token);
  const bool by_key = is_token_of_name(session.token);
  const auto saved_table = by_key || hello.token
                               ? saves_.missed_by(by_key ? session.token : *hello.token)
                               : std::nullopt;
  outbox_.send(session, admission_.welcome(session));
  if (table != nullptr) table->come_back(session);
  if (saved_table) outbox_.send(session, reply::Left{*saved_table, LeaveReason::saved});
  if (older != nullptr) dismiss(*older, {code::replaced, "You have connected from elsewhere."});
  tournaments_.come_back(session);
  invitations_.remind(session);
  common_room_.changed();
}

void Lobby::on_result(const FinishedMatch& match) {
  const std::int64_t replay = records_.add(match);
  if (match.tournament) tournaments_.on_result(match, replay);
}

void Lobby::host(Session& session, const request::Host& request) {
  if (!session.is_owner) {
    throw Refusal(code::not_host, "Only the server's owner can open it to the LAN.");
  }
  outbox_.send(session, services_.lan.open(request));
  if (!std::exchange(session.hosts, true) && ++hosts_ == 1) {
    tables_.review_all();
    tournaments_.review_all();
  }
}

void Lobby::stop_hosting() {
  services_.lan.close();
  if (services_.lan.is_open()) return;
  const auto guests = people_.where([&](const Session& one) { return admission_.needs_lan(one); });
  const reply::Notice notice{{std::string(code::shutdown),
                              "The host has stopped hosting. Games go on when they are back."}};
  for (Session* guest : guests) part_with(*guest, notice);
  tables_.review_all();
  tournaments_.review_all();
}

void Lobby::refuse(Session& session, const Refusal& why, std::string_view request) {
  const bool may_try_another_name = why.code() == code::name_taken ||
                                    why.code() == code::bad_name ||
                                    why.code() == code::name_owned || why.code() == code::bad_code;
  if (session.stage == Session::Stage::stranger && !may_try_another_name) {
    return dismiss(session, why, request);
  }
  if (!session.refusals.take(services_.scheduler.now())) {
    return dismiss(session, {code::too_fast, "Too many refused messages."});
  }
  const std::string line = encode(error_for(why, request));
  halted_ ? session.write(line) : outbox_.send_line(session, line);
}

void Lobby::dismiss(Session& session, const Refusal& why, std::string_view request) {
  part_with(session, error_for(why, request));
}

void Lobby::part_with(Session& session, const ServerMessage& last_words) {
  if (session.stage == Session::Stage::gone) return;
  if (halted_) {
    session.write(encode(last_words));
  } else {
    outbox_.send(session, last_words);
    outbox_.close(session);
  }
  disconnect(session, true);
}

void Lobby::disconnect(Session& session, bool lost) {
  const Session::Stage stage = std::exchange(session.stage, Session::Stage::gone);
  if (stage == Session::Stage::gone) return;
  if (stage == Session::Stage::admitted && session.takes_name())
    log::info(session.name + " leaves");
  outbox_.hold(session);
  people_.remove(session);
  table_list_.stop(session);
  tournament_list_.stop(session);
  common_room_.leave(session);
  common_room_.changed();
  if (session.tournament != nullptr) session.tournament->unfollow(session);
  if (session.table != nullptr) session.table->disconnect(session, lost);
  if (halted_) session.close();  // The outbox may hold on to it for a long time.
  if (session.hosts && --hosts_ == 0) stop_hosting();
}

void Lobby::drained(Session& session) {
  if (std::exchange(session.missed_states, false)) session.table->bring_up_to_date(session);
}

void Lobby::flush() {
  if (std::exchange(tables_changed_, false)) invitations_.review();
  tables_.bury_closed();
  tournaments_.bury_closed();
  if (retry_.is_set()) return;
  // A move that nobody has been told of can wait for the commit that tells.
  if (halted_ || !outbox_.empty() || services_.store.database().has_queued()) {
    try {
      services_.store.commit();
    } catch (const Database::Gone& gone) {
      return halt(gone.what(), data_is_gone);
    } catch (const std::exception& error) {
      return halt(std::string("Cannot write the database: ") + error.what() + ".", cannot_write);
    }
  }
  saves_.after_commit();
  records_.leaderboards.after_commit();
  for (const reply::Rated& rated : records_.ratings.after_commit()) {
    if (Table* table = tables_.with_code(rated.match)) table->audience().tell_rated(rated);
  }
  outbox_.release();
  if (std::exchange(halted_, std::nullopt)) {
    log::warn("The database can be written again. Play goes on.");
    tell_at_once(code::storage_restored, "The server can write to its disk again. Play goes on.");
    tables_.set_halted(false);
    tournaments_.review_all();
    flush();
  }
}

void Lobby::halt(const std::string& why, const char* tell) {
  retry_.set_in(std::chrono::seconds(1));
  if (std::exchange(halted_, tell) == tell) return;
  log::error(why + " Play is paused until that is mended.");
  tell_at_once(code::storage, tell);
  tables_.set_halted(true);
  tournaments_.review_all();
}

void Lobby::tell_at_once(std::string_view code, const std::string& message) {
  const std::string line = encode(reply::Notice{{std::string(code), message}});
  people_.for_each([&](Session& session) { session.write(line); });
}

void Lobby::shut_down() {
  retry_.cancel();
  flush();
  if (!halted_) records_.leaderboards.hurry();
  tell_at_once(
      code::shutdown,
      services_.store.database().is_in_place()
          ? "The server is shutting down. Games go on when it is back."
          : "The server is shutting down. Its data was deleted or moved, so games may be lost.");
  people_.for_each([&](Session& session) {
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
  status.connections = std::max(0, people_.size() - 1);
  people_.for_each([&](const Session& session) {
    status.players += int{session.seat.has_value()};
    status.guests += int{!session.is_owner && session.takes_name()};
  });
  status.timers = services_.scheduler.size();
  status.memory_bytes = platform::resident_bytes();
  tables_.fill_in(status);
  return status;
}

}  // namespace parlor::server
