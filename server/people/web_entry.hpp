#pragma once

#include "protocol/server_messages.hpp"
#include "protocol/sign_in.hpp"
#include "server/settings.hpp"

namespace parlor::server {

// Where a browser finds the server under these settings.
inline reply::WebEntry web_reach(const Settings& settings) {
  const bool certified = !settings.certificate.empty();
  // A certificate is for a name. Without one, the name is a proxy's, on a port that we do not know.
  return {certified || settings.tls_only, certified ? settings.web_name : ""};
}

// The same with what lets it in, which is for the owner's eyes alone.
inline reply::WebEntry web_entry(const Settings& settings, const std::string& fingerprint) {
  reply::WebEntry entry = web_reach(settings);
  if (!settings.password.empty())
    entry.secret = sign_in::password_secret(settings.password, fingerprint);
  return entry;
}

}  // namespace parlor::server
