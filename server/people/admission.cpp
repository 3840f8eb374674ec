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
  const Table* table = tables_.place_of(token);
  const Member* member = table == nullptr ? nullptr : table->seating().find(token);

  if (older != nullptr) {
    forget(*older);
    session.name = older->name;
    session.bot = older->bot;
  } else if (member != nullptr) {
    // Somebody may have taken the name meanwhile. That must not keep its owner from their seat.
    session.name = member->is_ours() ? member->info.name : unused_name(member->info.name);
    session.bot = member->info.bot;
  } else {
    check_stranger(session, hello);
    session.name = checked_name(hello.name);
    session.bot = hello.bot;
    if (by_name_.contains(name_key(session.name))) {
      throw Refusal(code::name_taken,
                    "Somebody called " + session.name + " is here already. Choose another name.");
    }
  }

  session.token = older != nullptr || member != nullptr ? token : services_.new_token();
  session.stage = Session::Stage::admitted;
  by_token_[session.token] = &session;
  // Our own bots are known only at their table, and take no name from anybody.
  if (member == nullptr || !member->is_ours())
    by_name_.try_emplace(name_key(session.name), &session);
  return older;
}

void Admission::check_stranger(Session& session, const request::Hello& hello) const {
  const std::string& password = services_.settings.password;
  const bool let_in =
      password.empty() || (hello.password && (same_secret(*hello.password, password) ||
                                              same_secret(*hello.password, pass_)));
  const bool guessed_wrong = hello.token || (!let_in && hello.password);

  // Once the guesses are used up, even the right password is refused, or it would stand out.
  if (AddressQuota* quota = session.quota().get(); quota && (hello.token || !password.empty())) {
    const TimePoint now = services_.scheduler.now();
    if (!quota->wrong_guesses.would_take(now)) {
      throw Refusal(code::too_fast, "Too many wrong passwords or tokens. Wait a few seconds.");
    }
    if (guessed_wrong) quota->wrong_guesses.take(now);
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
    if (found != map.end() && found->second == &session) map.erase(found);
  };
  erase_own(by_token_, session.token);
  erase_own(by_name_, name_key(session.name));
}

}  // namespace parlor::server
