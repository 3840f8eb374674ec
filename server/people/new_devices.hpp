// The two ways by which a name gets another device: a code from one that it has, or the owner's
// word.
#pragma once

#include <map>

#include "protocol/server_messages.hpp"
#include "protocol/sign_in.hpp"
#include "server/people/session.hpp"

namespace parlor::server {

class NewDevices {
 public:
  explicit NewDevices(Scheduler& scheduler) : scheduler_(scheduler) {}

  // Throws a Refusal.
  reply::AddDevice make_code(const Session& from, const request::AddDevice& request);
  // A code works once, and a few wrong tries spoil it.
  bool use_code(const std::string& name, const sign_in::Statement& statement,
                const std::string& proof);

  struct Waiting {
    std::string name;
    std::string key;
    std::string address;
    TimePoint until{};
  };
  // True if it was not waiting already.
  bool ask_for_approval(Waiting device);
  const std::vector<Waiting>& waiting();
  // The key that waits for this name, which then waits no more. The tag picks among several.
  // Throws a Refusal unless there is just one.
  Waiting approve(const std::string& name, const std::string& tag);
  void forget(const std::string& name, const std::string& key);

 private:
  struct Code {
    std::string digits;
    TimePoint until;
    int tries_left = 5;
  };

  Scheduler& scheduler_;
  std::map<std::string, Code> codes_;  // By the name's key.
  std::vector<Waiting> waiting_;
};

}  // namespace parlor::server
