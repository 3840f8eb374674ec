#include "server/tournament_command.hpp"

#include <format>
#include <print>
#include <span>

#include "protocol/json/reader.hpp"
#include "server/reports.hpp"

namespace parlor::server {
namespace {

struct Verb {
  std::string_view name;
  std::optional<OrganiserAction> action{};
  Range operands{1, 1};
  std::string_view takes = "the tournament's code";
};

constexpr std::string_view code_and_name = "a code and a name. Quote a name that has spaces";
constexpr auto verbs = std::to_array<Verb>({
    {"list", {}, {0, 0}, "nothing more"},
    {"open", {}, {1, 20}, "a game or mixed, then league or swiss, then any OPTION=VALUE"},
    {"add-bot", OrganiserAction::add_bot, {1, 2}, "a code, and then easy, normal or hard"},
    {"start", OrganiserAction::start},
    {"pause", OrganiserAction::pause},
    {"resume", OrganiserAction::resume},
    {"stop", OrganiserAction::stop},
    {"remove", OrganiserAction::remove, {2, 2}, code_and_name},
    {"end-game", OrganiserAction::end_game, {2, 2}, code_and_name},
    {"report"},
    {"csv"},
});

// A client ignores a key that it does not know, but here that would hide a slip of the hand.
struct OptionKeys {
  void operator()(std::string_view key, const auto&... /*rest*/) { all.push_back(key); }
  void optional(std::string_view key, const auto&... /*rest*/) { all.push_back(key); }

  std::vector<std::string_view> all{"rounds"};
};

// As a member of a JSON object.
std::string option_from(const std::string& word) {
  OptionKeys keys;
  const AllOptions defaults;
  AllOptions::fields(keys, defaults);
  const auto equals = word.find('=');
  const std::string key = word.substr(0, equals);
  if (equals == std::string::npos || !std::ranges::contains(keys.all, key)) {
    throw std::runtime_error(
        std::format("{} is not league, swiss or an option such as rounds=3", word));
  }
  const std::string value = word.substr(equals + 1);
  const bool is_number =
      !value.empty() && value.find_first_not_of("-.0123456789") == std::string::npos;
  if (!is_number && value.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) {
    throw std::runtime_error(std::format("{} takes a number or a word in lower case", key));
  }
  return is_number ? std::format(R"("{}":{})", key, value)
                   : std::format(R"("{}":"{}")", key, value);
}

request::CreateTournament terms_from(const std::string& game, std::span<const std::string> words) {
  std::string terms;
  std::string options;
  for (const std::string& word : words) {
    if (json::from_word<Format>(word)) {
      terms += std::format(R"("format":"{}",)", word);
    } else if (word.starts_with("rounds=")) {
      terms += option_from(word) + ',';
    } else {
      options += (options.empty() ? "" : ",") + option_from(word);
    }
  }
  auto request = json::from_text<request::CreateTournament>(
      std::format(R"({{{}"game":"","options":{{{}}}}})", terms, options));
  request.game = game;
  return request;
}

// Throws what is wrong with the words.
ClientMessage request_from(const std::vector<std::string>& words) {
  const auto* verb = words.empty() ? verbs.end() : std::ranges::find(verbs, words[0], &Verb::name);
  if (verb == verbs.end()) {
    std::string names;
    for (const Verb& one : verbs) names += std::format(" {}", one.name);
    throw std::runtime_error("tournament takes one of" + names);
  }
  const auto misuse = [&] {
    return std::runtime_error(std::format("tournament {} takes {}", verb->name, verb->takes));
  };
  if (!verb->operands.contains(static_cast<int>(words.size()) - 1)) throw misuse();
  if (verb->name == "list") return request::Tournaments{{0, max_page}};
  if (verb->name == "open") return terms_from(words[1], std::span(words).subspan(2));
  if (!verb->action) return request::StandingsCsv{words[1]};

  request::Organise request{words[1], *verb->action};
  if (words.size() == 2) return request;
  if (verb->action != OrganiserAction::add_bot) {
    request.name = words[2];
  } else if (const auto level = json::from_word<Level>(words[2])) {
    request.level = *level;
  } else {
    throw misuse();
  }
  return request;
}

}  // namespace

std::optional<std::string> mistake_in_tournament(const std::vector<std::string>& words) {
  try {
    request_from(words);
    return std::nullopt;
  } catch (const std::exception& error) {
    std::string_view mistake = error.what();
    if (mistake.ends_with('.')) mistake.remove_suffix(1);
    return printable(mistake);
  }
}

void run_tournament_command(const std::vector<std::string>& words, OwnerLink& link) {
  const ClientMessage request = request_from(words);
  const std::string& verb = words[0];
  if (verb == "list") return print_tournaments(link.ask<reply::Tournaments>(request));
  if (verb == "csv") return std::print("{}", link.ask<reply::StandingsCsv>(request).csv);
  if (verb == "stop") {
    link.insist(request);
    return print_sentence("The tournament is stopped.");
  }
  if (verb != "report") return print_standings(link.ask<reply::Tournament>(request));
  link.insist(request);  // It refuses a table's code, which `watch` would take.
  print_standings(link.ask<reply::Tournament>(request::Watch{words[1]}));
}

}  // namespace parlor::server
