#include "server/people/admission.hpp"

#include <format>

#include "protocol/text.hpp"

namespace parlor::server {
namespace {

Refusal name_in_use(const std::string& name) {
  return {code::name_taken,
          "Somebody called " + name + " is here already, or in a game. Choose another name."};
}

}  // namespace

Admission::Admission(const Services& services, Outbox& outbox, People& people, Tables& tables,
                     Tournaments& tournaments, std::string pass)
    : services_(services),
      outbox_(outbox),
      people_(people),
      tables_(tables),
      tournaments_(tournaments),
      pass_(std::move(pass)) {}

reply::Challenge Admission::challenge(Session& session) {
  check_carrier(session);
  if (!session.nonce.empty())
    throw Refusal(code::hello_first, "Answer the challenge with a hello.");
  session.nonce = services_.new_token();
  return {session.nonce, services_.fingerprint, services_.settings.name,
          !services_.settings.password.empty(), services_.page_version};
}

Session* Admission::admit(Session& session, const request::Hello& hello) {
  if (hello.protocol != protocol_version) {
    throw Refusal(code::bad_protocol, "This server speaks protocol 1, not " +
                                          std::to_string(hello.protocol) +
                                          ". Use the same version of Parlor on both ends.");
  }
  check_carrier(session);
  if (const auto& quota = session.quota();
      quota && !quota->hellos.take(services_.scheduler.now())) {
    throw Refusal(code::too_fast, "Your machine is connecting too often. Wait a moment.");
  }
  const Attempt attempt{session, hello, check_signature(session, hello)};
  // A token is too long to guess, so one that opens nothing is no fault.
  const std::string token =
      hello.screen || is_token_of_name(hello.token.value_or("")) ? "" : hello.token.value_or("");
  const Table* table = tables_.with_token(token);

  session.key = attempt.statement.key;
  session.bot = hello.bot;
  session.is_screen = hello.screen;
  session.narrated = hello.narrated;
  session.is_owner = attempt.knows(pass_, [&] { return pass_; });
  session.is_server_bot = table != nullptr && table->seating().find(token)->is_server_bot();
  // The pass changes with a restart, and a seat's token does not.
  session.is_private =
      hello.is_private && (session.is_owner || (table != nullptr && table->record().is_private));
  if (needs_lan(session) && !services_.lan.is_open()) {
    throw Refusal(code::unsupported, "Nobody is hosting on this server just now.");
  }
  if (people_.bans.applies_to(session)) {
    throw Refusal(code::banned, "The host has banned you from this server.");
  }

  if (table != nullptr || people_.with_token(token) != nullptr || tournaments_.holder_of(token)) {
    return_by_token(session, token);
  } else if (session.is_screen) {
    check_password(attempt);
    session.token = services_.new_token();
  } else if (hello.is_private && !session.is_owner) {
    throw Refusal(code::bad_password, "A private game needs the pass from the data directory.");
  } else if (session.key.empty() || session.is_private) {
    enter_without_key(attempt);
  } else {
    enter_with_key(attempt);
  }
  Session* older = people_.with_token(session.token);
  if (older != nullptr) people_.remove(*older);
  session.stage = Session::Stage::admitted;
  people_.add(session);
  return older;
}

reply::Welcome Admission::welcome(const Session& session) const {
  return {.token = session.is_screen || is_token_of_name(session.token) ? "" : session.token,
          .name = session.name,
          .server = services_.settings.name,
          .rejoined = tables_.with_token(session.token) != nullptr};
}

bool Admission::needs_lan(const Session& session) const {
  if (session.quota() && !session.is_proxied) return true;
  return services_.settings.on_demand && !session.is_owner &&
         (session.takes_name() || session.is_screen);
}

void Admission::check_carrier(const Session& session) const {
  if (services_.settings.tls_only && !session.is_encrypted) {
    throw Refusal(code::unsupported,
                  "This server takes only connections that are encrypted with TLS.");
  }
}

sign_in::Statement Admission::check_signature(Session& session, const request::Hello& hello) const {
  sign_in::Statement statement{services_.fingerprint, session.channel,
                               std::exchange(session.nonce, {}), hello.key.value_or(""),
                               hello.name};
  if ((hello.key || hello.password_proof) && statement.nonce.empty()) {
    throw Refusal(code::bad_proof, "A proof answers a challenge. Ask for one first.");
  }
  if (hello.key && !sign_in::is_signed(statement, hello.signature.value_or(""))) {
    throw Refusal(code::bad_proof, "That is not this key's signature for this connection.");
  }
  return statement;
}

bool Admission::Attempt::knows(const std::string& password,
                               const std::function<std::string()>& secret) const {
  if (hello.password) return sign_in::same_secret(*hello.password, password);
  return hello.password_proof &&
         sign_in::same_secret(*hello.password_proof, sign_in::prove(secret(), statement));
}

void Admission::check_password(const Attempt& attempt) {
  const std::string& password = services_.settings.password;
  const Session& session = attempt.session;
  if (session.is_owner || password.empty()) return;
  const auto secret = [&] { return sign_in::password_secret(password, services_.fingerprint); };
  if (!session.key.empty() && people_.names.has_given(session.key, secret())) return;
  if (!attempt.hello.password && !attempt.hello.password_proof) {
    throw Refusal(code::bad_password, "This server needs a password.");
  }
  if (!guess(session, [&] { return attempt.knows(password, secret); })) {
    throw Refusal(code::bad_password, "That is not this server's password.");
  }
  if (!session.key.empty()) people_.names.note_given(session.key, secret());
}

bool Admission::guess(const Session& session, const std::function<bool()>& is_right) {
  GuessBucket& own = session.quota() ? session.quota()->wrong_guesses : local_guesses_;
  const TimePoint now = services_.scheduler.now();
  if (!own.would_take(now) || !all_guesses_.would_take(now)) {
    throw Refusal(code::too_fast, "Too many wrong guesses. Wait a few seconds.");
  }
  if (is_right()) return true;
  own.take(now);
  all_guesses_.take(now);
  return false;
}

void Admission::return_by_token(Session& session, const std::string& token) {
  const Session* older = people_.with_token(token);
  Table* table = tables_.with_token(token);
  const auto competitor = tournaments_.holder_of(token);
  const reply::SeatInfo who = older != nullptr
                                  ? reply::SeatInfo{.name = older->name, .bot = older->bot}
                              : table != nullptr ? table->seating().find(token)->info
                                                 : competitor.value();
  session.name = who.name;
  session.bot = who.bot;
  session.token = token;
  if (!session.takes_name() || (older != nullptr && older->takes_name())) return;

  const auto keys = people_.names.keys_of(session.name);
  const bool may_use = keys.empty() || std::ranges::count(keys, session.key) > 0;
  if (!may_use || people_.with_name(session.name) != nullptr) {
    // Somebody has taken the name meanwhile. That must not keep its player from their seat.
    session.name = unused_name(session.name);
  } else if (!session.key.empty() && older == nullptr && !competitor &&
             tables_.with_token(token_of_name(session.name)) == nullptr) {
    // From now on the key brings them back, and the token opens nothing.
    if (keys.empty()) claim_name(session);
    session.token = token_of_name(session.name);
    table->relabel(token, session.token, session.name);
  }
}

void Admission::enter_without_key(const Attempt& attempt) {
  Session& session = attempt.session;
  check_password(attempt);
  session.name = checked_name(attempt.hello.name);
  const bool is_owned = !people_.names.keys_of(session.name).empty();
  if (session.is_private) {
    // The owner plays at home under any name, and keeps those that are free.
    if (!is_owned && !session.key.empty() && !is_in_use(session.name)) {
      try {
        claim_name(session);
      } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): having too many stops no game.
      }
    }
  } else if (is_owned) {
    throw Refusal(code::name_taken, session.name +
                                        " belongs to a player who signs in with a key. Choose "
                                        "another name, or ask the host to release it.");
  } else if (people_.with_name(session.name) != nullptr ||
             std::ranges::count(tables_.with_player(session.name), Phase::playing, &Table::phase) >
                 0) {
    throw name_in_use(session.name);
  }
  session.token = services_.new_token();
}

void Admission::enter_with_key(const Attempt& attempt) {
  Session& session = attempt.session;
  session.name = people_.names.current(checked_name(attempt.hello.name), session.key);
  const std::string token = token_of_name(session.name);
  const auto keys = people_.names.keys_of(session.name);
  const bool is_own = std::ranges::count(keys, session.key) > 0;
  const Table* table = tables_.with_token(token);
  if (!is_own || table == nullptr) check_password(attempt);

  const Session* holder = people_.with_name(session.name);
  if (holder != nullptr && holder->token != token) throw name_in_use(session.name);
  if (keys.empty()) {
    if (is_in_use(session.name)) throw name_in_use(session.name);
    claim_name(session);
  } else if (!is_own && (!session.is_owner || holder != nullptr || table != nullptr)) {
    add_device(attempt);
  }
  // A device that has settled for this name no longer asks for another.
  const auto& waiting = people_.new_devices.waiting();
  if (const auto asked = std::ranges::find(waiting, session.key, &NewDevices::Waiting::key);
      asked != waiting.end()) {
    people_.new_devices.forget(std::string(asked->name), session.key);
  }
  if (table != nullptr) session.bot = table->seating().find(token)->info.bot;
  session.token = token;
}

void Admission::add_device(const Attempt& attempt) {
  const Session& session = attempt.session;
  if (const auto& proof = attempt.hello.code_proof) {
    const auto is_right = [&] {
      return people_.new_devices.use_code(session.name, attempt.statement, *proof);
    };
    if (!guess(session, is_right)) {
      throw Refusal(code::bad_code, "That code is wrong, or too old. Check it, or make another.");
    }
    people_.new_devices.forget(session.name, session.key);
    return people_.names.give(session.name, session.key);
  }
  const std::string tag = sign_in::device_tag(session.key);
  if (people_.new_devices.ask_for_approval({session.name, session.key, session.address})) {
    const reply::Notice notice{
        {std::string(code::approval),
         std::format("Device {} at {} asks to play as {}.", tag, session.address, session.name)}};
    people_.for_each([&](Session& one) {
      if (one.is_owner && one.takes_name()) outbox_.send(one, notice);
    });
  }
  throw Refusal(code::name_owned,
                std::format("{} belongs to another device. If that is you, get a code from it, or "
                            "ask the host to approve this device, {}. If not, choose another name.",
                            session.name, tag));
}

void Admission::claim_name(const Session& session) {
  if (const auto& quota = session.quota();
      quota && !quota->new_names.take(services_.scheduler.now())) {
    throw Refusal(code::too_fast, "Your machine is taking too many new names. Wait a moment.");
  }
  people_.names.give(session.name, session.key);
}

// By somebody with no key, whose results would go to whoever took the name.
bool Admission::is_in_use(const std::string& name) const {
  const Table* own = tables_.with_token(token_of_name(name));
  const Session* holder = people_.with_name(name);
  return (holder != nullptr && !is_token_of_name(holder->token)) ||
         std::ranges::any_of(tables_.with_player(name), [&](const Table* table) {
           return table != own && table->phase() != Phase::finished;
         });
}

std::string Admission::unused_name(const std::string& name) const {
  for (int number = 2;; ++number) {
    std::string other = name_with_ending(name, " (" + std::to_string(number) + ")");
    if (people_.with_name(other) == nullptr && people_.names.keys_of(other).empty()) return other;
  }
}

}  // namespace parlor::server
