// Hosts one bout on a real server, and watches for a program that crashes or stalls.
#include <algorithm>

#include "client/bot/arena/bout.hpp"
#include "client/bot/connected_bot.hpp"
#include "client/bot/seed.hpp"
#include "client/script/mailbox.hpp"
#include "client/script/scratch_server.hpp"
#include "engine/places.hpp"
#include "platform/child.hpp"

namespace parlor::arena {
namespace {

constexpr std::chrono::seconds least_time_to_join{10};

struct Forfeit {
  Seats seats;
  std::string why;
};

template <class Wanted>
Seats seats_named_by(const reply::State& state) {
  Seats seats;
  std::visit(
      [&](const auto& scene) {
        for (const auto& event : scene.events) {
          if (const auto* wanted = std::get_if<Wanted>(&event)) seats.add(wanted->seat);
        }
      },
      state.scene);
  return seats;
}

class Referee {
 public:
  Referee(const Bout& bout, const Address& server)
      : bout_(bout),
        server_(server),
        host_(io_, server, {.name = "Arena " + std::to_string(bot::fresh_seed()), .bot = true}) {}

  BoutRecord run() {
    record_.times.resize(2);
    record_.output.resize(2);
    host_.send(request::Create{.setup = bout_.setup, .watch = true});
    match_ = host_.expect<reply::Joined>().match;
    table_ = host_.expect<reply::Table>();
    // One at a time, because a program takes whichever seat is next.
    for (Seat seat = 0; seat < 2 && !forfeit_; ++seat) bring_in(seat);
    if (!forfeit_) host_.send(request::Start{});
    while (!forfeit_ && !(last_ && last_->result)) follow(host_.next());

    if (forfeit_) award_forfeit(*forfeit_);
    record_.close(*last_);
    if (forfeit_) record_.ending = forfeit_->why;
    return std::move(record_);
  }

 private:
  void bring_in(Seat seat) {
    launch(seat);
    const std::chrono::duration<double> turn(table_options(bout_.setup).turn_seconds);
    const auto deadline = std::chrono::steady_clock::now() + least_time_to_join + turn;
    while (!forfeit_ && !seated_.contains(seat)) {
      if (const auto message = host_.poll(Millis(20))) {
        follow(*message);
      } else if (programs_[seat] && programs_[seat]->wait(Millis(0))) {
        forfeit_ = {Seats::only(seat), "exited"};
      } else if (std::chrono::steady_clock::now() > deadline) {
        forfeit_ = {Seats::only(seat), "never_joined"};
      }
    }
  }

  void launch(Seat seat) {
    const std::string name = match_ + "-" + std::to_string(seat);
    if (const Program* program = bout_.seats[seat]->program()) {
      programs_[seat].emplace(
          platform::Launch{{"sh", "-c", program->command + R"( "$@")", "sh", "--connect",
                            server_.text(), "--match", match_, "--name", name}});
      return;
    }
    bot::Conversation conversation(request::Join{match_, seat},
                                   [this, seat](const AnyGame&) { return bout_.strategy(seat); });
    built_ins_[seat].emplace(io_, server_, request::Hello{.name = name}, client::Credentials{}, "",
                             std::move(conversation), [](const bot::StopPlaying&) {});
  }

  void follow(const ServerMessage& message) {
    std::visit(Overloaded{[&](const reply::Table& table) { check_presence(table); },
                          [&](const reply::State& state) { check_play(state); },
                          [](const reply::Error& error) {
                            // If someone left just before the start, the table says who.
                            if (error.code != code::not_ready) {
                              throw std::runtime_error(printable(error.message));
                            }
                          },
                          [](const auto&) {}},
               message);
  }

  void check_presence(const reply::Table& table) {
    for (const Seat seat : {0, 1}) {
      if (table.seats.at(seat).presence == Presence::here) {
        seated_.add(seat);
      } else if (seated_.contains(seat)) {
        forfeit_ = {Seats::only(seat), "disconnected"};
      }
    }
  }

  void check_play(const reply::State& state) {
    keep(state);
    if (const Seats late = seats_named_by<Timeout>(state); !late.empty()) {
      forfeit_ = {late, "too_slow"};
    } else if (const Seats gone = seats_named_by<Quit>(state); !gone.empty()) {
      forfeit_ = {gone, "quit"};
    }
  }

  void keep(const reply::State& state) {
    last_ = state;
    if (bout_.keep_frames) record_.frames.push_back({state});
  }

  // The games have their own ways with a missing player. In the arena it always loses.
  void award_forfeit(const Forfeit& forfeit) {
    host_.send(request::End{});
    host_.send(request::Quit{});
    reply::State state = last_.value_or(opening_state());
    state.waiting = {};
    const Seats winners =
        forfeit.seats.size() == 2 ? Seats() : Seats::only(1 - forfeit.seats.first());
    state.result = place({winners, "forfeit"}, std::array<Finish, 2>{}, std::nullopt);
    if (!record_.frames.empty()) record_.frames.pop_back();
    keep(state);
  }

  reply::State opening_state() const {
    reply::State state;
    state.match = match_;
    std::visit([&]<Game G>(G) { state.scene = Scene<G>{std::get<ViewOf<G>>(table_.start), {}}; },
               table_.game());
    return state;
  }

  const Bout& bout_;
  Address server_;
  asio::io_context io_{1};
  script::Mailbox host_;
  std::array<std::optional<platform::Child>, 2> programs_;
  std::array<std::optional<bot::ConnectedBot>, 2> built_ins_;

  std::string match_;
  reply::Table table_;
  Seats seated_;
  std::optional<reply::State> last_;
  std::optional<Forfeit> forfeit_;
  BoutRecord record_;
};

}  // namespace

BoutRecord play_on_server(const Bout& bout, const Address& server) {
  return Referee(bout, server).run();
}

BoutRecord play_bout(const Bout& bout) {
  if (std::ranges::none_of(bout.seats, &Entrant::program)) return play_in_process(bout);
  thread_local const script::ScratchServer server;
  return play_on_server(bout, server.address());
}

std::optional<Failure> try_out(const Entrant&, const AnySetup&) { return std::nullopt; }

}  // namespace parlor::arena
