#pragma once

#include "protocol/server_messages.hpp"
#include "protocol/sign_in.hpp"
#include "server/settings.hpp"

namespace parlor::server {

// How a browser gets in under these settings. It is for the owner's eyes alone.
inline reply::WebEntry web_entry(const Settings& settings, const std::string& fingerprint) {
  const bool certified = !settings.certificate.empty();
  // A certificate is for a name. Without one, the name is a proxy's, on a port that we do not know.
  return {
      certified || settings.tls_only, certified ? settings.web_name : "",
      settings.password.empty() ? "" : sign_in::password_secret(settings.password, fingerprint)};
}

}  // namespace parlor::server
