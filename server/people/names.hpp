// Which devices' keys own which names.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace parlor::server {

class Store;

// Each change is committed at once, so that the next hello sees it.
class Names {
 public:
  explicit Names(Store& store) : store_(store) {}

  // None if anybody may use it.
  std::vector<std::string> keys_of(const std::string& name);
  // Throws a Refusal if the key has too many.
  void give(const std::string& name, const std::string& key);
  void release(const std::string& name);
  // Whether it has an owner or a result.
  bool is_known(const std::string& name);
  // Results follow it. The new name must not be another player's.
  void rename(const std::string& from, const std::string& to);
  // What this key's name is now, if it was renamed, and otherwise the same.
  std::string current(const std::string& name, const std::string& key);

  // A device gives a password once. `secret` is what stands for it in proofs.
  bool has_given(const std::string& key, const std::string& secret);
  void note_given(const std::string& key, const std::string& secret);

 private:
  Store& store_;
};

// A name that a key owns holds its seat by this, which is never sent and which no hello may give.
std::string token_of_name(const std::string& name);
bool is_token_of_name(const std::string& token);
// Any token but the old name's stays as it is.
std::string token_after_rename(const std::string& token, const std::string& from,
                               const std::string& to);

}  // namespace parlor::server
