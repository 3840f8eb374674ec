#include "protocol/sign_in.hpp"

#include <stdexcept>

#include <sodium.h>

#include "platform/hex.hpp"
#include "platform/tls.hpp"

namespace parlor::sign_in {
namespace {

using platform::from_hex;
using platform::to_hex;

const unsigned char* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

void fill_secret(std::span<unsigned char> secret) {
  if (sodium_init() < 0) throw std::runtime_error("The system has no source of random numbers.");
  randombytes_buf(secret.data(), secret.size());
}

std::string in_fours(std::string_view hex, std::size_t groups) {
  std::string text;
  for (std::size_t index = 0; index < std::min(hex.size(), 4 * groups); ++index) {
    if (index > 0 && index % 4 == 0) text += ' ';
    text += static_cast<char>(std::toupper(static_cast<unsigned char>(hex[index])));
  }
  return text;
}

}  // namespace

std::string Statement::text() const {
  return "parlor sign-in 1\n" + server + '\n' + channel + '\n' + nonce + '\n' + key + '\n' + name;
}

DeviceKey DeviceKey::generate() {
  std::array<unsigned char, crypto_sign_SEEDBYTES> seed{};
  fill_secret(seed);
  return from_secret(to_hex(seed)).value();
}

std::optional<DeviceKey> DeviceKey::from_secret(std::string_view secret) {
  std::array<unsigned char, crypto_sign_SEEDBYTES> seed{};
  std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> unused{};
  if (!from_hex(secret, seed)) return std::nullopt;
  DeviceKey key;
  crypto_sign_seed_keypair(unused.data(), key.pair_.data(), seed.data());
  return key;
}

std::string DeviceKey::secret() const {
  return to_hex(std::span(pair_).first(crypto_sign_SEEDBYTES));
}

std::string DeviceKey::public_key() const {
  return to_hex(std::span(pair_).last(crypto_sign_PUBLICKEYBYTES));
}

std::string DeviceKey::sign(const Statement& statement) const {
  const std::string text = statement.text();
  std::array<unsigned char, crypto_sign_BYTES> signature{};
  crypto_sign_detached(signature.data(), nullptr, unsigned_bytes(text), text.size(), pair_.data());
  return to_hex(signature);
}

bool is_signed(const Statement& statement, std::string_view signature) {
  const std::string text = statement.text();
  std::array<unsigned char, crypto_sign_PUBLICKEYBYTES> key{};
  std::array<unsigned char, crypto_sign_BYTES> bytes{};
  return from_hex(statement.key, key) && from_hex(signature, bytes) &&
         crypto_sign_verify_detached(bytes.data(), unsigned_bytes(text), text.size(), key.data()) ==
             0;
}

std::string password_secret(const std::string& password, const std::string& server) {
  // As many as a phone's browser gets through without keeping its owner waiting.
  constexpr int rounds = 50'000;
  thread_local std::array<std::string, 3> last;
  if (last[2].empty() || last[0] != password || last[1] != server) {
    last = {password, server, platform::stretch(password, server, rounds)};
  }
  return last[2];
}

std::string prove(std::string_view secret, const Statement& statement) {
  const std::string text = statement.text();
  std::array<unsigned char, crypto_auth_hmacsha256_BYTES> proof{};
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, unsigned_bytes(secret), secret.size());
  crypto_auth_hmacsha256_update(&state, unsigned_bytes(text), text.size());
  crypto_auth_hmacsha256_final(&state, proof.data());
  return to_hex(proof);
}

bool same_secret(std::string_view guess, std::string_view secret) {
  return guess.size() == secret.size() &&
         sodium_memcmp(guess.data(), secret.data(), secret.size()) == 0;
}

CodeAgreement::CodeAgreement() { fill_secret(secret_); }

std::string CodeAgreement::share() const {
  std::array<unsigned char, crypto_scalarmult_BYTES> point{};
  crypto_scalarmult_base(point.data(), secret_.data());
  return to_hex(point);
}

std::optional<std::string> CodeAgreement::code(std::string_view other_share) const {
  std::array<unsigned char, crypto_scalarmult_BYTES> other{};
  std::array<unsigned char, crypto_scalarmult_BYTES> shared{};
  if (!from_hex(other_share, other) ||
      crypto_scalarmult(shared.data(), secret_.data(), other.data()) != 0) {
    return std::nullopt;
  }
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), shared.data(), shared.size());
  std::uint64_t number = 0;
  for (const auto byte : std::span(digest).first(6)) number = number << 8U | byte;
  return std::to_string(1'000'000 + number % 1'000'000).substr(1);
}

std::string short_fingerprint(std::string_view fingerprint) { return in_fours(fingerprint, 4); }

std::string device_tag(std::string_view key) { return in_fours(key, 1); }

}  // namespace parlor::sign_in
