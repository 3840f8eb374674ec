#include "server/settings.hpp"

#include "platform/files.hpp"
#include "platform/system.hpp"
#include "protocol/client_messages.hpp"
#include "protocol/text.hpp"

namespace parlor::server {

void declare(platform::CommandLine& line, Settings& settings) {
  constexpr int most = 1'000'000;
  constexpr double week = 7 * 24 * 3600;
  Settings& s = settings;

  line.settings_file(platform::config_home() / "server.conf",
                     "Read settings from this file (default ~/.config/parlor/server.conf)");
  line.text("--listen", "ADDRESS", s.listen,
            "Accept players on this IP address only (default: all, IPv4 and IPv6)");
  line.number("--port", s.port, 0, 65535, "TCP port; 0 picks a free one");
  line.flag("--any-port", s.any_port, "Pick a free port if that one is in use");
  line.text("--name", "NAME", s.name, "What the LAN sees (default: this machine's name)");
  line.text("--password", "TEXT", s.password,
            "Let in only those who know it. PARLOR_PASSWORD or the settings file keeps it out "
            "of the process list");
  line.flag("--tls-only", s.tls_only, "Refuse clients that do not encrypt, such as nc");
  line.path("--certificate", "FILE", s.certificate,
            "A certificate and its chain, as PEM (default: one that the server makes)");
  line.path("--certificate-key", "FILE", s.certificate_key,
            "Its private key, unless that is in the same file");
  line.text(
      "--web-name", "HOST", s.web_name,
      "A name by which browsers reach the server, besides its addresses and this machine's name");
  line.path("--data-dir", "DIR", s.data_dir,
            "Keep matches, leaderboards and logs here (default ~/.local/share/parlor)");
  line.path("--leaderboard-dir", "DIR", s.leaderboard_dir, "Keep the leaderboards here instead");
  line.number("--history-mib", s.history_mib, 1, 4096, "MiB of finished matches to keep");

  line.number("--hello-seconds", s.hello_seconds, 0.01, week, "Time to say hello");
  line.number("--return-seconds", s.return_seconds, 0, week,
              "How long a seat is held before or after play, and how long clocks wait after a "
              "restart");
  line.number("--abandon-seconds", s.abandon_seconds, 0, week,
              "How long a match waits with every player away");

  line.number("--max-connections", s.max_connections, 1, most, "Connections in all");
  line.number("--max-connections-per-address", s.max_connections_per_address, 1, most,
              "Connections from one other machine");
  line.number("--max-tables", s.max_tables, 1, 200'000, "Tables in all");
  line.number("--max-tables-per-address", s.max_tables_per_address, 1, most,
              "Tables opened from one other machine");
  line.number("--max-spectators", s.max_spectators, 0, most, "Spectators at one table");
  line.number("--max-bots", s.max_bots, 0, 4096, "Bots that the server runs at once");

  line.flag("--quiet", s.quiet, "Print the first line only; the log file still has everything");
  line.flag("--lifeline", s.lifeline, "Stop when standard input ends");
  line.flag("--on-demand", s.on_demand,
            "Serve only the owner of the data directory, until asked to host, and stop once "
            "standard input has ended and no client of theirs is left. parlor starts it so");
}

Settings settings_from_file() {
  Settings settings;
  platform::CommandLine line("parlor-server", "", "");
  declare(line, settings);
  line.read_settings();
  return settings;
}

void complete(Settings& settings) {
  if (settings.certificate.empty() && !settings.certificate_key.empty()) {
    throw std::runtime_error("--certificate-key needs --certificate.");
  }
  if (settings.data_dir.empty()) settings.data_dir = platform::data_home();
  if (settings.leaderboard_dir.empty()) {
    settings.leaderboard_dir = platform::Path(settings.data_dir) / "leaderboards";
  }
  if (auto password = platform::environment("PARLOR_PASSWORD")) settings.password = *password;
  if (std::ssize(settings.password) > a_word.size.max) {
    throw std::runtime_error("The password may be 256 bytes long at most.");
  }
  if (settings.name.empty()) {
    settings.name = printable(platform::host_name().substr(0, max_name_length));
    return;
  }
  try {
    settings.name = checked_name(settings.name);
  } catch (const Refusal& refusal) {
    throw std::runtime_error(std::string("--name: ") + refusal.what());
  }
}

}  // namespace parlor::server
