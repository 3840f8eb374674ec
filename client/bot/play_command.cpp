#include "client/bot/play_command.hpp"

#include <cstdio>

#include "client/bot/catalog.hpp"
#include "client/bot/connected_bot.hpp"
#include "client/bot/hired_seats.hpp"
#include "client/bot/seed.hpp"
#include "client/bot/usage.hpp"
#include "client/net/device.hpp"
#include "platform/lifeline.hpp"
#include "platform/system.hpp"

namespace parlor::bot {
namespace {

struct PlayOptions {
  std::string address = "127.0.0.1";
  std::string match;
  std::string level = "normal";
  request::Hello hello;
  std::uint64_t seed = 0;
  client::Credentials credentials;
  bool lifeline = false;
};

// Nobody is there to ask about a server whose key has changed, so that ends the program.
void use_key(client::Credentials& credentials, const platform::Path& key_file) {
  credentials.key = client::load_or_make_key(key_file);
  credentials.trusts = [file =
                            key_file.string() + ".servers"](const client::ServerIdentity& server) {
    const auto before = client::KnownServers(file).meet(server);
    if (!before) return true;
    throw std::runtime_error(std::format(
        "The server at {} has the fingerprint {}, but it had {}, so it may be an impostor. If its "
        "host sees the new one too, delete the lines with {} from {} and try again.",
        server.address.short_text(), sign_in::short_fingerprint(server.fingerprint),
        sign_in::short_fingerprint(before->fingerprint), printable(before->fingerprint), file));
  };
}

int play_seat(const PlayOptions& options) {
  const Level level = json::from_word<Level>(options.level).value();
  std::optional<request::Join> join;
  if (!options.match.empty()) join = request::Join{options.match};
  std::uint64_t seed = options.seed;  // Another for each game of a tournament.
  Conversation conversation(
      join, [&](const AnyGame& game) { return strategy_for(game, level, Random(seed++)); });

  asio::io_context io(1);
  StopPlaying ending;
  const ConnectedBot connected(io, Address::parse(options.address), options.hello,
                               options.credentials, options.level + " bot", std::move(conversation),
                               [&](const StopPlaying& how) {
                                 ending = how;
                                 io.stop();
                               });
  if (options.lifeline) platform::watch_lifeline(io, [&] { io.stop(); });
  io.run();

  if (ending.failed) throw std::runtime_error(ending.message);
  if (!ending.message.empty()) std::puts(ending.message.c_str());
  return 0;
}

}  // namespace

int play_command(int argc, const char* const* argv) {
  platform::CommandLine line("parlor-bot",
                             "Join a Parlor table or tournament and play to the end.\n"
                             "To play bots against each other, see parlor-bot arena --help.",
                             "  parlor-bot --connect 192.168.1.20 --match K7QD --level hard\n"
                             "  parlor-bot arena --game tankwar easy normal hard\n");
  PlayOptions options;
  std::string password;
  std::string seed;
  std::string key_file;
  bool hired = false;
  line.text("--connect", "HOST[:PORT]", options.address, "The server");
  line.text("--match", "CODE", options.match, "The table or tournament to join");
  line.choice("--level", "LEVEL", options.level,
              {json::words<Level>.begin(), json::words<Level>.end()}, "How it plays");
  line.text("--name", "NAME", options.hello.name, "What to call it; otherwise it picks a name");
  line.text("--password", "TEXT", password,
            "The server's password; PARLOR_PASSWORD keeps it out of the process list");
  line.path("--key", "FILE", key_file,
            "Own its name with the key in this file, which is made on first use");
  line.flag("--plain", options.credentials.plain,
            "Do not encrypt, as for a capture; a password is then sent as it is");
  line.text("--seed", "N", seed, "Repeat its random choices");
  line.flag("--lifeline", options.lifeline, "Exit when standard input ends");
  line.flag("--hired", hired, "Play the seats that a server lists on standard input");
  if (const auto exit_code = line.parse(argc, argv)) return *exit_code;
  if (hired) {
    play_hired_seats(Address::parse(options.address));
    return 0;
  }

  try {
    options.seed = seed_from_flag(seed);
  } catch (const Refusal& refusal) {
    return usage_error("parlor-bot", refusal.what());
  }
  options.hello.password = password.empty() ? platform::environment("PARLOR_PASSWORD") : password;
  // A token holds a seat already.
  if (options.match.empty()) options.hello.token = platform::environment("PARLOR_TOKEN");
  if (options.match.empty() && !options.hello.token) {
    return usage_error("parlor-bot", "name the table to join with --match CODE");
  }
  if (!key_file.empty()) {
    if (options.credentials.plain)
      return usage_error("parlor-bot", "--key does not go with --plain");
    use_key(options.credentials, key_file);
  }
  return play_seat(options);
}

}  // namespace parlor::bot
