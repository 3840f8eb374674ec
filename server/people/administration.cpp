#include "server/people/administration.hpp"

#include "platform/system.hpp"
#include "protocol/text.hpp"
#include "server/log.hpp"
#include "server/people/web_entry.hpp"

namespace parlor::server {
namespace {

Refusal nobody_called(const std::string& name) {
  return {code::no_match, "Nobody called " + printable(name) + " is known here."};
}

std::string lift(Sanctions& sanctions, const std::string& name, const std::string& state) {
  if (!sanctions.lift(platform::ip_address(name).value_or(name))) {
    throw Refusal(code::no_match, printable(name) + " is not " + state + ".");
  }
  return printable(name) + " is no longer " + state + ".";
}

}  // namespace

reply::Roster Administration::carry_out(const Session& asker, const request::Admin& request) {
  if (!asker.is_owner) throw Refusal(code::not_host, "Only the server's owner can do that.");
  std::string done = act(request);
  if (!done.empty()) log::info("The host: " + done);
  reply::Roster answer = roster(request);
  answer.done = std::move(done);
  answer.web = web_entry(services_.settings, services_.fingerprint);
  return answer;
}

std::string Administration::act(const request::Admin& request) {
  const std::string name(trimmed(request.name));
  switch (request.action) {
    case AdminAction::list:
      break;
    case AdminAction::mute:
      return "Muted " + impose(people_.mutes, name) + ".";
    case AdminAction::unmute:
      return lift(people_.mutes, name, "muted");
    case AdminAction::kick:
      return kick(name);
    case AdminAction::ban: {
      const std::string whom = impose(people_.bans, name);
      for (Session* one :
           people_.where([&](const Session& s) { return people_.bans.applies_to(s); })) {
        const std::string token = one->token;
        expel(*one, {code::banned, "The host has banned you from this server."});
        tournaments_.expel(token);
      }
      if (Table* table = tables_.with_token(token_of_name(name))) table->expel(token_of_name(name));
      tournaments_.expel(token_of_name(name));
      return "Banned " + whom + ".";
    }
    case AdminAction::unban:
      return lift(people_.bans, name, "banned");
    case AdminAction::approve: {
      const auto device = people_.new_devices.approve(name, request.value);
      people_.names.give(device.name, device.key);
      return "Device " + sign_in::device_tag(device.key) + " may now play as " + device.name + ".";
    }
    case AdminAction::release:
      return release(name);
    case AdminAction::rename:
      return rename(name, checked_name(request.value));
    case AdminAction::strike:
    case AdminAction::unstrike:
      services_.store.commit();  // A result or a strike may be waiting.
      return records_.ratings.set_struck(trimmed(request.value),
                                         request.action == AdminAction::strike);
    case AdminAction::password:
      return change_password(request.value);
  }
  return "";
}

// Returns whom it falls on.
std::string Administration::impose(Sanctions& sanctions, const std::string& name_or_address) {
  const Session* here = people_.with_name(name_or_address);
  if (here != nullptr && here->is_owner) throw Refusal(code::illegal, here->name + " is the host.");
  const auto keys = people_.names.keys_of(name_or_address);
  std::string name = here != nullptr ? here->name : printable(name_or_address);
  for (const std::string& key : keys) sanctions.add({key, name});
  if (!keys.empty()) return name;
  if (here != nullptr) {
    sanctions.add({here->key_or_address(), name});
    return here->key.empty() ? name + ", and anybody else with no key at " + here->address : name;
  }
  const auto address = platform::ip_address(name_or_address);
  if (!address) throw nobody_called(name_or_address);
  sanctions.add({*address, *address});
  return "everybody with no key at " + *address;
}

std::string Administration::kick(const std::string& name) {
  Session* session = people_.with_name(name);
  if (session == nullptr) throw Refusal(code::no_match, printable(name) + " is not connected.");
  if (session->is_owner) throw Refusal(code::illegal, session->name + " is the host.");
  std::string done = "Kicked " + session->name + ", who may come back.";
  expel(*session, {code::kicked, "The host has sent you away, but you may join again."});
  return done;
}

void Administration::expel(Session& session, const Refusal& why) {
  const std::string token = session.token;
  dismiss_(session, why);
  if (Table* table = tables_.with_token(token)) table->expel(token);
}

// Any seat stays, for whoever takes the name: they may have lost their device in mid-game.
std::string Administration::release(const std::string& name) {
  if (people_.names.keys_of(name).empty()) {
    throw Refusal(code::no_match, "No device owns the name " + printable(name) + ".");
  }
  people_.names.release(name);
  std::string done = "The name " + printable(name) + " goes to the next device that uses it.";
  if (Session* session = people_.with_name(name); session != nullptr && !session->is_owner) {
    dismiss_(*session,
             {code::kicked,
              "The host has released your name, so that it goes to the next device that uses it. "
              "If that should be you, join again."});
    done += " Its player has been disconnected, and any seat is kept for the name.";
  }
  return done;
}

std::string Administration::rename(const std::string& from, const std::string& to) {
  Session* session = people_.with_name(from);
  const auto tables = tables_.with_player(from);
  if (session == nullptr && !people_.names.is_known(from)) throw nobody_called(from);
  const bool taken = people_.names.is_known(to) || people_.with_name(to) != nullptr ||
                     !tables_.with_player(to).empty();
  if (taken && name_key(from) != name_key(to)) {
    throw Refusal(code::name_taken, "There is a player called " + to + " already.");
  }
  records_.leaderboards.rename(from, to);
  tournaments_.rename(from, to);
  if (session != nullptr) {
    people_.remove(*session);
    session->name = to;
    session->token = token_after_rename(session->token, from, to);
    people_.add(*session);
    outbox_.send(*session, reply::Renamed{to});
  }
  for (Table* table : tables) {
    const std::string token = table->seating().token_of(from);
    table->relabel(token, token_after_rename(token, from, to), to);
  }
  tables_.for_each([&](Table& table) { table.rename_unlisted(from, to); });
  people_.names.rename(from, to);  // Last, as it commits them all.
  return printable(from) + " is now " + to + ".";
}

std::string Administration::change_password(const std::string& password) {
  services_.lan.change_password(password);
  // The code in a host's lobby is out of date now.
  const reply::Notice notice{{std::string(code::new_password), "The password has been changed."}};
  people_.for_each([&](Session& one) {
    if (one.is_owner && one.takes_name()) outbox_.send(one, notice);
  });
  if (password.empty()) return "Anybody may join now.";
  const std::string secret = sign_in::password_secret(password, services_.fingerprint);
  people_.for_each([&](const Session& one) {
    if (!one.key.empty()) people_.names.note_given(one.key, secret);
  });
  return "The password is changed. Those who are here may stay.";
}

reply::Roster Administration::roster(const request::Page& page) {
  auto here = people_.where([](const Session& one) { return one.takes_name(); });
  std::ranges::sort(here, {}, &Session::name);
  reply::Roster roster{{static_cast<int>(here.size()), page.offset}};
  for (int index = page.offset; index < std::min(roster.total, page.offset + page.count); ++index) {
    const Session& one = *here[index];
    roster.rows.push_back({one.name, one.address, sign_in::device_tag(one.key),
                           one.table == nullptr ? "" : one.table->record().code, one.bot,
                           people_.mutes.applies_to(one), one.is_owner});
  }
  for (const auto& device : people_.new_devices.waiting()) {
    roster.waiting.push_back({device.name, device.address, sign_in::device_tag(device.key)});
  }
  const auto& bans = people_.bans.entries();
  for (auto ban = bans.rbegin(); ban != bans.rend() && std::ssize(roster.banned) < max_page;
       ++ban) {
    const bool by_address = platform::ip_address(ban->who).has_value();
    roster.banned.push_back(
        {ban->name, by_address ? ban->who : "", by_address ? "" : sign_in::device_tag(ban->who)});
  }
  return roster;
}

}  // namespace parlor::server
