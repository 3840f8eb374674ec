#include "server/people/names.hpp"

#include "games/refusal.hpp"
#include "protocol/codes.hpp"
#include "protocol/text.hpp"
#include "server/store/store.hpp"

namespace parlor::server {
namespace {

constexpr const char* name_token_prefix = "name:";

}  // namespace

std::vector<std::string> Names::keys_of(const std::string& name) {
  std::vector<std::string> keys;
  store_.database().query(
      "SELECT key FROM players JOIN player_keys ON player = id WHERE name_key = ?",
      [&](SQLite::Statement& row) { keys.push_back(row.getColumn(0).getString()); },
      name_key(name));
  return keys;
}

void Names::give(const std::string& name, const std::string& key) {
  constexpr int most_names = 64;
  Database& database = store_.database();
  if (database.number("SELECT count(*) FROM player_keys WHERE key = ?", key) >= most_names) {
    throw Refusal(code::bad_name, "This device owns 64 names here. Use one of those.");
  }
  database.write("INSERT OR IGNORE INTO players (name_key, name) VALUES (?, ?)", name_key(name),
                 name);
  database.write("INSERT OR IGNORE INTO player_keys SELECT id, ? FROM players WHERE name_key = ?",
                 key, name_key(name));
  store_.commit();
}

void Names::release(const std::string& name) {
  store_.database().write(
      "DELETE FROM player_keys WHERE player = (SELECT id FROM players WHERE name_key = ?)",
      name_key(name));
  store_.database().make_durable();
  store_.commit();
}

bool Names::is_known(const std::string& name) {
  store_.commit();  // A result may be waiting.
  return store_.database().number("SELECT id FROM players WHERE name_key = ?", name_key(name)) != 0;
}

void Names::rename(const std::string& from, const std::string& to) {
  Database& database = store_.database();
  database.write(
      "INSERT OR REPLACE INTO former_names SELECT name_key, id FROM players WHERE name_key = ?",
      name_key(from));
  database.write("UPDATE players SET name_key = ?, name = ? WHERE name_key = ?", name_key(to), to,
                 name_key(from));
  database.write("UPDATE OR IGNORE save_players SET name_key = ? WHERE name_key = ?", name_key(to),
                 name_key(from));
  database.make_durable();
  store_.commit();
}

std::string Names::current(const std::string& name, const std::string& key) {
  std::string now = name;
  store_.database().query(
      "SELECT name FROM former_names JOIN player_keys USING (player) JOIN players ON id = player"
      " WHERE former_names.name_key = ? AND key = ?",
      [&](SQLite::Statement& row) { now = row.getColumn(0).getString(); }, name_key(name), key);
  return now;
}

bool Names::has_given(const std::string& key, const std::string& secret) {
  return store_.database().number("SELECT 1 FROM devices WHERE key = ? AND password = ?", key,
                                  secret) != 0;
}

void Names::note_given(const std::string& key, const std::string& secret) {
  store_.database().write("INSERT OR REPLACE INTO devices VALUES (?, ?)", key, secret);
  store_.commit();
}

std::string token_of_name(const std::string& name) { return name_token_prefix + name_key(name); }

bool is_token_of_name(const std::string& token) { return token.starts_with(name_token_prefix); }

std::string token_after_rename(const std::string& token, const std::string& from,
                               const std::string& to) {
  return token == token_of_name(from) ? token_of_name(to) : token;
}

}  // namespace parlor::server
