// The proofs of a hello: of a device's key, of the password, and of a code that adds a device.
// All are about one statement, which holds only for one hello on one connection to one server.
// Keys and proofs are in hex. docs/signing-in.md has the recipe.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace parlor::sign_in {

struct Statement {
  std::string server;   // Its fingerprint.
  std::string channel;  // The TLS connection's binding, or empty.
  std::string nonce;
  std::string key;  // Or empty.
  std::string name;

  std::string text() const;
};

// Ed25519.
class DeviceKey {
 public:
  static DeviceKey generate();
  static std::optional<DeviceKey> from_secret(std::string_view secret);

  std::string secret() const;
  std::string public_key() const;
  std::string sign(const Statement& statement) const;

 private:
  DeviceKey() = default;
  std::array<unsigned char, 64> pair_{};  // The seed, and then the public key.
};
bool is_signed(const Statement& statement, std::string_view signature);

// What stands for a server's password in proofs. It is slow on purpose, and the last one is kept.
std::string password_secret(const std::string& password, const std::string& server);
// HMAC-SHA-256.
std::string prove(std::string_view secret, const Statement& statement);
// In a time that does not tell how much of a guess was right.
bool same_secret(std::string_view guess, std::string_view secret);

// X25519, by which a device and the server come to a code of six digits that neither sends.
class CodeAgreement {
 public:
  CodeAgreement();
  std::string share() const;
  // Nothing if that is no share.
  std::optional<std::string> code(std::string_view other_share) const;

 private:
  std::array<unsigned char, 32> secret_{};
};

// For people to compare: "3F2A 91C0 77DE 0B54" for a server, and "7C1D" for a device.
std::string short_fingerprint(std::string_view fingerprint);
std::string device_tag(std::string_view key);

}  // namespace parlor::sign_in
