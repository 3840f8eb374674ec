// Who is let in, and under what name.
#pragma once

#include "server/people/people.hpp"
#include "server/tournaments/tournaments.hpp"

namespace parlor::server {

class Admission {
 public:
  // `pass` is what the server's owner knows in place of the password.
  Admission(const Services& services, Outbox& outbox, People& people, Tables& tables,
            Tournaments& tournaments, std::string pass);

  // Each throws a Refusal.
  reply::Challenge challenge(Session& session);
  // Gives the session its name and token. Returns the older connection that had the token, if any,
  // which the caller must dismiss.
  Session* admit(Session& session, const request::Hello& hello);

  reply::Welcome welcome(const Session& session) const;
  // Whether it may be here only while the server is open to the LAN.
  bool needs_lan(const Session& session) const;

 private:
  struct Attempt {
    Session& session;
    const request::Hello& hello;
    sign_in::Statement statement;

    // Whether the hello has the password itself, or a proof of the secret that stands for it.
    bool knows(const std::string& password, const std::function<std::string()>& secret) const;
  };

  void check_carrier(const Session& session) const;
  sign_in::Statement check_signature(Session& session, const request::Hello& hello) const;
  void check_password(const Attempt& attempt);
  // Throws if too many guesses were wrong, whether or not this one is.
  bool guess(const Session& session, const std::function<bool()>& is_right);

  void return_by_token(Session& session, const std::string& token);
  void enter_without_key(const Attempt& attempt);
  void enter_with_key(const Attempt& attempt);
  void add_device(const Attempt& attempt);
  void claim_name(const Session& session);
  bool is_in_use(const std::string& name) const;
  std::string unused_name(const std::string& name) const;

  const Services& services_;
  Outbox& outbox_;
  People& people_;
  Tables& tables_;
  Tournaments& tournaments_;
  std::string pass_;
  GuessBucket local_guesses_;          // From the server's own machine.
  TokenBucket<200, 200> all_guesses_;  // Somebody may have many addresses.
};

}  // namespace parlor::server
