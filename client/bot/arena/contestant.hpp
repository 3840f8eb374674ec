#pragma once

#include <span>

#include <poll.h>

#include "client/bot/arena/bout.hpp"
#include "client/bot/arena/program_output.hpp"
#include "client/bot/arena/seat_socket.hpp"
#include "engine/engine.hpp"
#include "platform/kept_program.hpp"
#include "protocol/server_messages.hpp"

namespace parlor::arena {

using Instant = std::chrono::steady_clock::time_point;

// What is wrong with a program, before the referee says where and when.
struct Fault {
  std::string kind;
  std::string cause;
};

// An outside program in one seat: its processes, its output, and the server that it thinks it is
// talking to.
class Contestant {
 public:
  static constexpr std::size_t descriptors = 4;
  using Watched = std::span<pollfd, descriptors>;

  // `take` gets each of its commands that the rules allow, but `quit`.
  Contestant(const Program& program, Seat seat, reply::Table table, const Engine& engine,
             std::function<void(const Step&)> take);

  bool seated() const { return seated_; }
  bool dismissed() const { return dismissed_; }
  void begin_play();
  void show(reply::State& state);
  void show_who_is_awaited();

  void watch(Watched watched) const;
  void attend(Watched watched);
  // When fault() may change with no news from the program.
  Instant patient_until() const { return patient_until_; }
  // `late` is the fault to give if there is no better one, once its time is up.
  std::optional<Fault> fault(Instant now, const std::optional<Fault>& late) const;

  void dismiss();
  // Waits until all of its processes are gone.
  const ProgramOutput& finish();

 private:
  void hear(std::string_view line);
  void answer(const ClientMessage& message, const json::Node& node);
  void greet(const request::Hello& hello);
  void join(const request::Join& join);
  void command(Step::Kind kind, const request::Answer& answer, const json::Node& node);
  void refuse(const Refusal& refusal, std::string_view line, const json::Node* node);
  void send(const ServerMessage& message);
  bool read_output();
  void wait_at_most(Millis time);
  std::optional<Fault> excess() const;

  Seat seat_;
  reply::Table table_;  // With a code that only this program is told.
  const Engine& engine_;
  std::function<void(const Step&)> take_;
  SeatSocket socket_;
  platform::KeptProgram program_;
  ProgramOutput output_;
  json::Document document_;
  std::string line_;

  bool greeted_ = false;
  bool narrated_ = false;
  bool seated_ = false;
  bool quit_ = false;
  bool dismissed_ = false;
  std::optional<platform::Ending> ending_;
  Instant patient_until_ = Instant::max();
  // These are since its last accepted command.
  int messages_ = 0;
  std::string refusal_;
  bool at_fault_ = false;  // For that refusal: it was not only early or late.
};

}  // namespace parlor::arena
