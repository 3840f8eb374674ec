// What the server's owner may do to the people on it.
#pragma once

#include "server/people/admission.hpp"
#include "server/records/records.hpp"

namespace parlor::server {

class Administration {
 public:
  // `dismiss` tells a client why, and closes its connection.
  Administration(const Services& services, Outbox& outbox, People& people, Tables& tables,
                 Tournaments& tournaments, Records& records,
                 std::function<void(Session&, const Refusal&)> dismiss)
      : services_(services),
        outbox_(outbox),
        people_(people),
        tables_(tables),
        tournaments_(tournaments),
        records_(records),
        dismiss_(std::move(dismiss)) {}

  // Throws a Refusal, and has then changed nothing.
  reply::Roster carry_out(const Session& asker, const request::Admin& request);

 private:
  // Each says what it did.
  std::string act(const request::Admin& request);
  std::string impose(Sanctions& sanctions, const std::string& name_or_address);
  std::string kick(const std::string& name);
  std::string release(const std::string& name);
  std::string rename(const std::string& from, const std::string& to);
  std::string change_password(const std::string& password);

  void expel(Session& session, const Refusal& why);
  reply::Roster roster(const request::Page& page);

  const Services& services_;
  Outbox& outbox_;
  People& people_;
  Tables& tables_;
  Tournaments& tournaments_;
  Records& records_;
  std::function<void(Session&, const Refusal&)> dismiss_;
};

}  // namespace parlor::server
