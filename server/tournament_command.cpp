#include "server/tournament_command.hpp"

#include <charconv>
#include <cmath>
#include <format>
#include <print>
#include <span>

#include "protocol/json/reader.hpp"
#include "protocol/json/writer.hpp"
#include "server/command_form.hpp"
#include "server/reports.hpp"

namespace parlor::server {
namespace {

using TournamentForm = CommandForm<OrganiserAction>;

constexpr std::string_view one_code = "the tournament's code";
constexpr std::string_view code_and_name = "a code and a name. Quote a name that has spaces";
constexpr auto verbs = std::to_array<TournamentForm>({
    {"list"},
    {"open", {}, {1, 20}, "a game or mixed, then league or swiss, then any OPTION=VALUE"},
    {"add-bot", OrganiserAction::add_bot, {1, 2}, "a code, and then easy, normal or hard"},
    {"start", OrganiserAction::start, {1, 1}, one_code},
    {"pause", OrganiserAction::pause, {1, 1}, one_code},
    {"resume", OrganiserAction::resume, {1, 1}, one_code},
    {"stop", OrganiserAction::stop, {1, 1}, one_code},
    {"remove", OrganiserAction::remove, {2, 2}, code_and_name},
    {"end-game", OrganiserAction::end_game, {2, 2}, code_and_name},
    {"report", {}, {1, 1}, one_code},
    {"csv", {}, {1, 1}, one_code},
});

// A client ignores a key that it does not know, but here that would hide a slip of the hand.
struct OptionKeys {
  void operator()(std::string_view key, const auto&... /*rest*/) { all.push_back(key); }
  void optional(std::string_view key, const auto&... /*rest*/) { all.push_back(key); }

  std::vector<std::string_view> all{"rounds"};
};

// What is no number becomes a string, so that the reader's refusal says what the option takes.
std::string json_value(std::string_view text) {
  const auto reads_as = [&](auto& number) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size();
  };
  if (std::uint64_t whole = 0; reads_as(whole)) return json::to_text(whole);
  if (double real = 0; reads_as(real) && std::isfinite(real)) return json::to_text(real);
  return json::to_text(text);
}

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
  return std::format(R"("{}":{})", key, json_value(word.substr(equals + 1)));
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
  const auto* verb =
      words.empty() ? verbs.end() : std::ranges::find(verbs, words[0], &TournamentForm::name);
  if (verb == verbs.end()) {
    std::string names;
    for (const TournamentForm& one : verbs) names += std::format(" {}", one.name);
    throw std::runtime_error("tournament takes one of" + names);
  }
  const auto misuse = [&] { return std::runtime_error("tournament " + verb->usage()); };
  if (!verb->fits(words.size() - 1)) throw misuse();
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
