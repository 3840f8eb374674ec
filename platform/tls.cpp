#include "platform/tls.hpp"

#include <array>
#include <stdexcept>
#include <utility>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/ssl.h>
#include <openssl/x509.h>

#include "platform/hex.hpp"

namespace parlor::platform {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require_of_openssl(bool worked, const std::string& what) {
  if (worked) return;
  const char* reason = ERR_reason_error_string(ERR_peek_last_error());
  ERR_clear_error();
  throw std::runtime_error(reason == nullptr ? what : what + " (" + reason + ")");
}

Owned<BIO> reader_of(std::string_view text) {
  return {BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), &BIO_free_all};
}

std::string fingerprint_of(const X509* certificate) {
  unsigned char* key = nullptr;
  const int size = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &key);
  require_of_openssl(size > 0, "the certificate has no key");
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(key, static_cast<std::size_t>(size), digest.data());
  OPENSSL_free(key);
  return to_hex(digest);
}

std::shared_ptr<SSL_CTX> new_context(const SSL_METHOD* method) {
  std::shared_ptr<SSL_CTX> context(SSL_CTX_new(method), &SSL_CTX_free);
  require_of_openssl(context && SSL_CTX_set_min_proto_version(context.get(), TLS1_3_VERSION) == 1,
                     "TLS 1.3 cannot be set up");
  SSL_CTX_set_mode(context.get(), SSL_MODE_RELEASE_BUFFERS);
  // Nothing is resumed: a handshake is cheap beside an evening.
  SSL_CTX_set_session_cache_mode(context.get(), SSL_SESS_CACHE_OFF);
  SSL_CTX_set_num_tickets(context.get(), 0);
  return context;
}

}  // namespace

// Lets OpenSSL read from and write to the strings of the call under way, so it keeps no copies.
struct TlsBuffers {
  static TlsStream& stream_of(BIO* bio) { return *static_cast<TlsStream*>(BIO_get_data(bio)); }

  static int read(BIO* bio, char* bytes, std::size_t room, std::size_t* size) {
    std::string_view& in = stream_of(bio).in_;
    BIO_clear_retry_flags(bio);
    if (in.empty()) BIO_set_retry_read(bio);
    *size = in.copy(bytes, room);
    in.remove_prefix(*size);
    return *size > 0 ? 1 : 0;
  }

  static int write(BIO* bio, const char* bytes, std::size_t size, std::size_t* written) {
    stream_of(bio).out_->append(bytes, size);
    *written = size;
    return 1;
  }

  static const BIO_METHOD* method() {
    static const BIO_METHOD* const one = [] {
      BIO_METHOD* made = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "parlor");
      BIO_meth_set_read_ex(made, &read);
      BIO_meth_set_write_ex(made, &write);
      BIO_meth_set_ctrl(made, [](BIO*, int command, long, void*) -> long {
        return command == BIO_CTRL_FLUSH ? 1 : 0;
      });
      return made;
    }();
    return one;
  }
};

// P-256, because browsers do not take Ed25519 certificates.
std::string make_certificate() {
  const Owned<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), &EVP_PKEY_free);
  const Owned<X509> owner(X509_new(), &X509_free);
  const Owned<BIO> pem(BIO_new(BIO_s_mem()), &BIO_free_all);
  X509* certificate = owner.get();
  std::array<unsigned char, 8> serial{};
  require_of_openssl(key && owner && pem && RAND_bytes(serial.data(), serial.size()) == 1,
                     "Cannot make a key");
  const Owned<BIGNUM> number(BN_bin2bn(serial.data(), serial.size(), nullptr), &BN_free);
  X509_NAME* name = X509_get_subject_name(certificate);
  const bool made =
      X509_set_version(certificate, X509_VERSION_3) == 1 &&
      BN_to_ASN1_INTEGER(number.get(), X509_get_serialNumber(certificate)) != nullptr &&
      X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                 reinterpret_cast<const unsigned char*>("Parlor"), -1, -1,
                                 0) == 1 &&
      X509_set_issuer_name(certificate, name) == 1 &&
      // No date of any machine's can put it out of force (RFC 5280, 4.1.2.5).
      ASN1_TIME_set_string_X509(X509_getm_notBefore(certificate), "19700101000000Z") == 1 &&
      ASN1_TIME_set_string_X509(X509_getm_notAfter(certificate), "99991231235959Z") == 1 &&
      X509_set_pubkey(certificate, key.get()) == 1 &&
      X509_sign(certificate, key.get(), EVP_sha256()) > 0 &&
      PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr) == 1 &&
      PEM_write_bio_X509(pem.get(), certificate) == 1;
  require_of_openssl(made, "Cannot make a certificate");
  std::string text(BIO_ctrl_pending(pem.get()), '\0');
  BIO_read(pem.get(), text.data(), static_cast<int>(text.size()));
  return text;
}

TlsContext::TlsContext() : context_(new_context(TLS_client_method())) {}

TlsContext& TlsContext::for_clients() {
  static TlsContext one;
  return one;
}

TlsContext::TlsContext(std::string_view pem) : context_(new_context(TLS_server_method())) {
  // Without this, a key with a passphrase would ask for it on the terminal.
  const auto no_passphrase = [](char*, int, int, void*) { return -1; };
  const auto certificates = reader_of(pem);
  const auto next_certificate = [&] {
    return Owned<X509>(PEM_read_bio_X509(certificates.get(), nullptr, no_passphrase, nullptr),
                       &X509_free);
  };
  const auto own = next_certificate();
  require_of_openssl(own && SSL_CTX_use_certificate(context_.get(), own.get()) == 1,
                     "there is no usable certificate in PEM form");
  while (const auto issuer = next_certificate()) {
    require_of_openssl(SSL_CTX_add1_chain_cert(context_.get(), issuer.get()) == 1,
                       "the chain of certificates cannot be used");
  }
  ERR_clear_error();
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(reader_of(pem).get(), nullptr, no_passphrase, nullptr),
      &EVP_PKEY_free);
  require_of_openssl(key != nullptr, "there is no private key in PEM form without a passphrase");
  require_of_openssl(X509_check_private_key(own.get(), key.get()) == 1 &&
                         SSL_CTX_use_PrivateKey(context_.get(), key.get()) == 1,
                     "the private key is not the certificate's");
  fingerprint_ = fingerprint_of(own.get());
}

TlsStream::TlsStream(const TlsContext& context) : ssl_(SSL_new(context.context_.get())) {
  BIO* buffers = BIO_new(TlsBuffers::method());
  if (ssl_ == nullptr || buffers == nullptr) throw std::bad_alloc();
  BIO_set_data(buffers, this);
  BIO_set_init(buffers, 1);
  SSL_set_bio(ssl_, buffers, buffers);
  context.fingerprint_.empty() ? SSL_set_connect_state(ssl_) : SSL_set_accept_state(ssl_);
}

TlsStream::~TlsStream() { SSL_free(ssl_); }

TlsStream::Status TlsStream::receive(std::string_view bytes, std::string& text, std::string& out) {
  in_ = bytes;
  out_ = &out;
  std::array<char, 4096> block;
  std::size_t size = 0;
  int outcome = 1;
  // A further read would only take a buffer to find nothing in.
  do {
    outcome = SSL_read_ex(ssl_, block.data(), block.size(), &size);
    if (outcome == 1) text.append(block.data(), size);
  } while (outcome == 1 && (!in_.empty() || SSL_has_pending(ssl_) == 1));

  const int error = SSL_get_error(ssl_, outcome);
  if (error != SSL_ERROR_NONE && error != SSL_ERROR_WANT_READ && error != SSL_ERROR_ZERO_RETURN) {
    ERR_clear_error();  // Or the next connection on this thread would take it for its own.
    ready_ = false;
    return Status::broken;
  }
  ready_ = ready_ || SSL_is_init_finished(ssl_) == 1;
  return error == SSL_ERROR_ZERO_RETURN ? Status::closed : Status::open;
}

void TlsStream::send(std::string_view text, std::string& out) {
  if (!ready_ || text.empty()) return;
  out_ = &out;
  std::size_t written = 0;
  ready_ = SSL_write_ex(ssl_, text.data(), text.size(), &written) == 1;
  if (!ready_) ERR_clear_error();
}

void TlsStream::close(std::string& out) {
  if (!std::exchange(ready_, false)) return;
  out_ = &out;
  SSL_shutdown(ssl_);
  ERR_clear_error();
}

std::string TlsStream::binding() const {
  constexpr std::string_view label = "EXPORTER-Channel-Binding";
  std::array<unsigned char, 32> value{};
  require_of_openssl(SSL_export_keying_material(ssl_, value.data(), value.size(), label.data(),
                                                label.size(), nullptr, 0, 0) == 1,
                     "TLS has no value to bind to");
  return to_hex(value);
}

std::string TlsStream::peer_fingerprint() const {
  const X509* certificate = SSL_get0_peer_certificate(ssl_);
  require_of_openssl(certificate != nullptr, "the server has no certificate");
  return fingerprint_of(certificate);
}

std::string stretch(std::string_view password, std::string_view salt, int rounds) {
  std::array<unsigned char, 16> key{};
  require_of_openssl(PKCS5_PBKDF2_HMAC(password.data(), static_cast<int>(password.size()),
                                       reinterpret_cast<const unsigned char*>(salt.data()),
                                       static_cast<int>(salt.size()), rounds, EVP_sha256(),
                                       key.size(), key.data()) == 1,
                     "Cannot work out the password's key");
  return to_hex(key);
}

}  // namespace parlor::platform
