#include "server/people/admission.hpp"

#include <sodium.h>

#include "protocol/text.hpp"

namespace parlor::server {
namespace {

// In a time that does not tell how much of a guess was right.
bool same_secret(const std::string& guess, const std::string& secret) {
  return guess.size() == secret.size() &&
         sodium_memcmp(guess.data(), secret.data(), secret.size()) == 0;
}

}  // namespace

Admission::Admission(const Services& services, const Tables& tables, std::string pass)
    : services_(services), tables_(tables), pass_(std::move(pass)) {}

Session* Admission::admit(Session& session, const request::Hello& hello) {
  if (hello.protocol != protocol_version) {
    throw Refusal(code::bad_protocol, "This server speaks protocol 1, not " +
                                          std::to_string(hello.protocol) +
                                          ". Use the same version of Parlor on both ends.");
  }
  if (const auto& quota = session.quota();
      quota && !quota->hellos.take(services_.scheduler.now())) {
    throw Refusal(code::too_fast, "Your machine is connecting too often. Wait a moment.");
  }
  const std::string token = hello.token.value_or("");
  const auto connected = by_token_.find(token);
  Session* older = connected == by_token_.end() ? nullptr : connected->second;
  const Table* table = tables_.with_token(token);
  const Member* member = table == nullptr ? nullptr : table->seating().find(token);

  session.is_owner = hello.password && same_secret(*hello.password, pass_);
  session.is_server_bot = member != nullptr && member->is_server_bot();
  // The pass changes with a restart, and a seat's token does not.
  session.is_private =
      hello.is_private && (session.is_owner || (table != nullptr && table->record().is_private));
  if (needs_lan(session) && !services_.lan.is_open()) {
    throw Refusal(code::unsupported, "Nobody is hosting on this server just now.");
  }
  const bool takes_name = !session.is_private && !session.is_server_bot;

  if (older != nullptr || member != nullptr) {
    if (older != nullptr) forget(*older);
    session.name = older != nullptr ? older->name : member->info.name;
    session.bot = older != nullptr ? older->bot : member->info.bot;
    // Somebody may have taken the name meanwhile. That must not keep its owner from their seat.
    if (takes_name) session.name = unused_name(session.name);
    session.token = token;
  } else {
    check_stranger(session, hello);
    session.name = checked_name(hello.name);
    session.bot = hello.bot;
    if (takes_name && by_name_.contains(name_key(session.name))) {
      throw Refusal(code::name_taken,
                    "Somebody called " + session.name + " is here already. Choose another name.");
    }
    session.token = services_.new_token();
  }

  session.device = hello.device.value_or("");
  session.stage = Session::Stage::admitted;
  by_token_[session.token] = &session;
  if (takes_name) by_name_[name_key(session.name)] = &session;
  owners_ += int{session.is_owner};
  return older;
}

bool Admission::needs_lan(const Session& session) const {
  if (session.quota()) return true;
  const bool is_ours = session.is_owner || session.is_private || session.is_server_bot;
  return services_.settings.on_demand && !is_ours;
}

void Admission::check_stranger(Session& session, const request::Hello& hello) const {
  const std::string& password = services_.settings.password;
  const bool let_in = session.is_owner || password.empty() ||
                      (hello.password && same_secret(*hello.password, password));
  const bool guessed_wrong = hello.token || (!let_in && hello.password);

  // Once the guesses are used up, even the right password is refused, or it would stand out.
  if (AddressQuota* quota = session.quota().get(); quota && (hello.token || !password.empty())) {
    const TimePoint now = services_.scheduler.now();
    if (!quota->wrong_guesses.would_take(now)) {
      throw Refusal(code::too_fast, "Too many wrong passwords or tokens. Wait a few seconds.");
    }
    if (guessed_wrong) quota->wrong_guesses.take(now);
  }
  if (hello.is_private && !session.is_owner) {
    throw Refusal(code::bad_password, "A private game needs the pass from the data directory.");
  }
  if (!let_in) {
    throw Refusal(code::bad_password, hello.password ? "That is not this server's password."
                                                     : "This server needs a password.");
  }
}

std::string Admission::unused_name(const std::string& name) const {
  std::string unused = name;
  for (int number = 2; by_name_.contains(name_key(unused)); ++number) {
    unused = name_with_ending(name, " (" + std::to_string(number) + ")");
  }
  return unused;
}

void Admission::forget(const Session& session) {
  const auto erase_own = [&](auto& map, const std::string& key) {
    const auto found = map.find(key);
    const bool is_own = found != map.end() && found->second == &session;
    if (is_own) map.erase(found);
    return is_own;
  };
  if (erase_own(by_token_, session.token)) owners_ -= int{session.is_owner};
  erase_own(by_name_, name_key(session.name));
}

}  // namespace parlor::server
