// The client's screens with no terminal, sockets or clock: the test plays the server and the time.
#pragma once

#include "client/tui/screens/screens.hpp"

namespace parlor::test {

inline reply::Error refusal_of(std::string_view request, std::string_view code,
                               std::string message = "No.") {
  return {{std::string(code), std::move(message)}, std::string(request)};
}

class Rig : public tui::Network {
 public:
  struct Line {
    request::Hello hello;
    client::Connection::Handlers handlers;
    std::vector<std::string> sent{};  // Encoded.
    std::weak_ptr<int> open{};
    client::Credentials credentials{};
  };

  explicit Rig(bool newcomer = false) {
    for (const AnyGame& game : all_games) {
      if (!newcomer) profile.note_rules_seen(name_of(game));
    }
  }

  Link connect(const Address& /*address*/, const request::Hello& hello,
               client::Connection::Handlers handlers, Millis /*patience*/,
               client::Credentials credentials) override {
    auto open = std::make_shared<int>();
    Line& line =
        lines.emplace_back(Line{hello, std::move(handlers), {}, open, std::move(credentials)});
    return [&line, open](const ClientMessage& message) { line.sent.push_back(encode(message)); };
  }

  Search search() override {
    return [this] { return found; };
  }

  // A visit whose visitor, Ada, has been welcomed.
  tui::VisitPtr visit() {
    auto visit = std::make_shared<tui::ServerVisit>(*this, profile, tui::ServerAccess{{"server"}},
                                                    tui::Identity{"Ada"});
    say(reply::Welcome{.token = "token", .name = "Ada", .server = "Den"});
    return visit;
  }

  void say(const ServerMessage& message, std::size_t line = 0) {
    if (!lines[line].open.expired()) lines[line].handlers.on_message(message);
    app.update(now_);
  }

  void say_json(std::string_view line) {
    json::Document document;
    say(decode_server_message(document.parse(line)).value());
  }

  void trouble(const client::LinkTrouble& what, std::size_t line = 0) {
    if (!lines[line].open.expired()) lines[line].handlers.on_trouble(what);
    app.update(now_);
  }

  void press(tui::Key pressed) {
    app.press(pressed, now_);
    app.update(now_);
  }

  void type(std::string_view text) {
    for (const char32_t point : tui::code_points_of(text)) press(point);
  }

  void pass(Millis time) { app.update(now_ += time); }

  tui::Canvas canvas(tui::Size size = tui::smallest_screen, tui::Look look = {}) {
    app.update(now_);
    tui::Canvas drawn(size, look);
    app.draw(drawn);
    return drawn;
  }
  std::string screen() { return canvas().text(); }

  // What the client has sent since the last call.
  std::string sent(std::size_t line = 0) {
    std::string all;
    for (const auto& message : std::exchange(lines[line].sent, {})) all += message;
    return all;
  }

  std::deque<Line> lines;
  std::vector<client::FoundServer> found;
  tui::Profile profile;
  tui::App app{*this, profile};

 private:
  tui::Time now_{std::chrono::hours(1)};
};

}  // namespace parlor::test
