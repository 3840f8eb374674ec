#include "client/bot/arena/contestant.hpp"

#include <cstring>
#include <format>

#include "client/bot/seed.hpp"
#include "protocol/codec.hpp"
#include "protocol/text.hpp"
#include "protocol/wording/wording.hpp"

namespace parlor::arena {
namespace {

using How = platform::Ending::How;

constexpr std::int64_t mebibyte = std::int64_t{1024} * 1024;
constexpr platform::Allowance program_allowance{.resident_bytes = 1024 * mebibyte, .processes = 64};
constexpr std::size_t most_output = 16 * mebibyte;
constexpr int most_messages_a_move = 1000;
constexpr Millis time_to_correct{250};
// A crash closes the connection a moment before the exit status is known.
constexpr Millis time_to_exit{1000};

reply::Table with_own_code(reply::Table table) {
  constexpr std::string_view letters = "ABCDEFGHJKMNPQRSTUVWXYZ";
  Random random(bot::fresh_seed());
  table.match.resize(4);
  for (char& letter : table.match) letter = bot::pick(random, letters);
  return table;
}

platform::Launch launch_of(const Program& program, const std::string& address,
                           const std::string& match, const std::string& name) {
  return {.command = {"sh", "-c", std::format(R"({} "$@")", program.command), "sh", "--connect",
                      address, "--match", match, "--name", name},
          // Or what Python had printed would be lost when it is killed.
          .environment = {"PYTHONUNBUFFERED=1"}};
}

std::string in_words(const platform::Ending& ending) {
  if (ending.how == How::exited) return std::format("It exited with status {}.", ending.number);
  if (ending.how == How::signalled) {
    return std::format("It was ended by signal {} ({}).", ending.number,
                       ::strsignal(ending.number));
  }
  return std::format("It could not be started in its folder: {}.",
                     std::generic_category().message(ending.number));
}

}  // namespace

Contestant::Contestant(const Program& program, Seat seat, reply::Table table, const Engine& engine,
                       std::function<void(const Step&)> take)
    : seat_(seat),
      table_(with_own_code(std::move(table))),
      engine_(engine),
      take_(std::move(take)),
      program_(launch_of(program, socket_.address(), table_.match, table_.seats[seat].name),
               program.folder, program_allowance) {}

void Contestant::begin_play() {
  table_.phase = Phase::playing;
  send(table_);
}

void Contestant::show(reply::State& state) {
  if (!seated_ || dismissed_) return;
  state.match = table_.match;
  if (narrated_) send(narration_of(state, names_of(table_.seats)));
  line_.clear();
  append_state(line_, state);
  socket_.send(line_);
}

void Contestant::show_who_is_awaited() {
  send(reply::Waiting{table_.match, engine_.seq(), engine_.waiting()});
}

void Contestant::watch(Watched watched) const {
  const auto events = static_cast<short>(socket_.unsent() > 0 ? POLLIN | POLLOUT : POLLIN);
  watched[0] = {socket_.connection(), events, 0};
  watched[1] = {socket_.listener(), POLLIN, 0};
  watched[2] = {program_.output(), POLLIN, 0};
  watched[3] = {program_.news(), POLLIN, 0};
}

void Contestant::attend(Watched watched) {
  if (watched[0].revents != 0) {
    socket_.flush();
    try {
      socket_.read([this](std::string_view line) { hear(line); });
    } catch (const Refusal& refusal) {
      refuse(refusal, "", nullptr);
      socket_.hang_up();
    }
    if (seated_ && socket_.connection() < 0) wait_at_most(time_to_exit);
  }
  if (watched[1].revents != 0 && !seated_) {
    if (auto caller = socket_.accept(); caller && !program_.is_impostor(caller.get())) {
      socket_.adopt(std::move(caller));
      greeted_ = false;
    }
  }
  if (watched[2].revents != 0) read_output();
  if (watched[3].revents != 0) ending_ = program_.take_ending();
}

bool Contestant::read_output() {
  std::array<char, 16384> block{};
  const auto size = ::read(program_.output(), block.data(), block.size());
  if (size > 0) output_.add({block.data(), static_cast<std::size_t>(size)});
  return size > 0;
}

void Contestant::hear(std::string_view line) {
  if (quit_ || ++messages_ > most_messages_a_move) return;
  const json::Node* node = nullptr;
  try {
    node = &document_.parse(line);
    const auto message = decode_client_message(*node);
    if (!message) throw Refusal(code::unsupported, "The arena knows no message of that type.");
    answer(*message, *node);
  } catch (const Refusal& refusal) {
    refuse(refusal, line, node);
  }
}

void Contestant::answer(const ClientMessage& message, const json::Node& node) {
  if (!greeted_) {
    if (const auto* hello = std::get_if<request::Hello>(&message)) return greet(*hello);
    if (!std::holds_alternative<request::Challenge>(message)) {
      throw Refusal(code::hello_first,
                    R"(Begin with {"type":"hello","protocol":1,"name":"YOUR NAME"}.)");
    }
    return send(reply::Challenge{std::format("{:032x}", bot::fresh_seed()),
                                 SeatSocket::tls_context().fingerprint(), "arena"});
  }
  std::visit(
      Overloaded{[&](const request::Move& move) { command(Step::Kind::move, move, node); },
                 [&](const request::Roll& roll) { command(Step::Kind::roll, roll, node); },
                 [&](const request::Undo& undo) { command(Step::Kind::undo, undo, node); },
                 [&](const request::Quit& quit) { command(Step::Kind::quit, quit, node); },
                 [&](const request::Join& request) { join(request); },
                 [&](const request::Ping&) { send(reply::Pong{}); },
                 [&](const request::Chat& chat) {
                   send(reply::Chat{table_.seats[seat_].name, seat_, checked_chat(chat.text)});
                 },
                 [](const auto&) {
                   throw Refusal(code::unsupported,
                                 "In the arena a program can only join its table and play.");
                 }},
      message);
}

void Contestant::greet(const request::Hello& hello) {
  if (hello.protocol != protocol_version) {
    throw Refusal(code::bad_protocol, std::format("The protocol is {}.", protocol_version));
  }
  // The others go on seeing the name that the arena gave it.
  table_.seats[seat_].name = checked_name(hello.name);
  greeted_ = true;
  narrated_ = hello.narrated;
  send(reply::Welcome{.token = std::format("{:032x}", bot::fresh_seed()),
                      .name = table_.seats[seat_].name,
                      .server = "arena"});
}

void Contestant::join(const request::Join& join) {
  if (seated_) throw Refusal(code::already_at_table, "You are already at a table.");
  if (ascii_lower(trimmed(join.match)) != ascii_lower(table_.match)) {
    throw Refusal(code::no_match, "There is no such table. Join the one that --match names.");
  }
  if (join.seat.value_or(seat_) != seat_) {
    throw Refusal(code::no_seat, "That seat is another's. Leave out \"seat\".");
  }
  seated_ = true;
  at_fault_ = false;
  refusal_.clear();
  patient_until_ = Instant::max();
  socket_.stop_listening();
  send(reply::Joined{table_.match, seat_});
  send(table_);
}

void Contestant::command(Step::Kind kind, const request::Answer& answer, const json::Node& node) {
  if (!seated_) throw Refusal(code::not_at_table, "Join the table that --match names first.");
  if (answer.seq.value_or(engine_.seq()) != engine_.seq()) {
    throw Refusal(code::stale, std::format("Answer the latest state, seq {}.", engine_.seq()));
  }
  if (kind == Step::Kind::quit) {
    quit_ = true;
    return;
  }
  if (table_.phase != Phase::playing) throw Refusal(code::not_playing, "The game has not begun.");
  Step step{kind, seat_};
  if (kind == Step::Kind::move) step.move = engine_.read_move(node);
  engine_.check(step);
  messages_ = 0;
  at_fault_ = false;
  refusal_.clear();
  patient_until_ = Instant::max();
  take_(step);
}

void Contestant::refuse(const Refusal& refusal, std::string_view line, const json::Node* node) {
  reply::Error error{{std::string(refusal.code()), refusal.what()}};
  const json::Node* type = node == nullptr ? nullptr : node->find("type");
  if (type != nullptr && type->as<std::string_view>() != nullptr) {
    error.request = printable(type->as<std::string_view>()->substr(0, 32));
  }
  send(error);

  const std::string_view why = refusal.code();
  const bool mistake = why != code::stale && why != code::not_your_turn &&
                       why != code::not_playing && why != code::unsupported &&
                       error.request != request::Chat::type;
  if (at_fault_) return;  // The first mistake tells most.
  refusal_ = std::format("It was refused ({}): {}", why, printable(refusal.what()));
  if (!line.empty()) refusal_ += std::format("\nIt had sent: {}", printable(line.substr(0, 200)));
  at_fault_ = mistake;
  // A program that is not awaited may think for as long as it likes.
  const bool awaited = table_.phase == Phase::playing && engine_.waiting().contains(seat_);
  if (mistake && (!seated_ || awaited)) wait_at_most(time_to_correct);
}

void Contestant::send(const ServerMessage& message) {
  if (!dismissed_) socket_.send(encode(message));
}

void Contestant::wait_at_most(Millis time) {
  patient_until_ = std::min(patient_until_, std::chrono::steady_clock::now() + time);
}

std::optional<Fault> Contestant::excess() const {
  if (ending_ && ending_->how == How::memory) {
    return Fault{"too_big", std::format("It used more than {} MiB of memory.",
                                        program_allowance.resident_bytes / mebibyte)};
  }
  if (ending_ && ending_->how == How::processes) {
    return Fault{"too_big",
                 std::format("It ran more than {} processes.", program_allowance.processes)};
  }
  if (output_.written() > most_output) {
    return Fault{"flooded", std::format("It wrote more than {} MiB.", most_output / mebibyte)};
  }
  if (messages_ > most_messages_a_move) {
    return Fault{"flooded",
                 std::format("It sent more than {} messages for one move.", most_messages_a_move)};
  }
  if (socket_.unsent() > max_server_line) {
    return Fault{"disconnected", "It stopped reading from its connection."};
  }
  return std::nullopt;
}

std::optional<Fault> Contestant::fault(Instant now, const std::optional<Fault>& late) const {
  if (auto fault = excess()) return fault;
  if (quit_) return Fault{"quit", "It sent quit."};
  const bool hung_up = seated_ && socket_.connection() < 0;
  const bool crashed = ending_ && (ending_->how != How::exited || ending_->number != 0);
  // After a clean exit, a process that it started may be playing on.
  const bool gone = ending_ && (crashed || hung_up || !seated_);
  if (!gone && !late && now < patient_until_) return std::nullopt;

  if (at_fault_) return Fault{"refused", refusal_};
  Fault fault;
  if (gone) {
    fault = {!seated_ ? "exited" : crashed ? "crashed" : "disconnected", in_words(*ending_)};
  } else if (hung_up || !late) {
    fault = {"disconnected", "It closed its connection."};
  } else {
    fault = *late;
  }
  if (!refusal_.empty()) fault.cause += std::format("\n{}", refusal_);
  return fault;
}

void Contestant::dismiss() {
  dismissed_ = true;
  socket_.stop_listening();
  program_.dismiss();
}

const ProgramOutput& Contestant::finish() {
  program_.finish();
  // A pipe holds only so much, unless something that could not be killed is still writing.
  for (int block = 0; block < 64 && read_output();) ++block;
  return output_;
}

}  // namespace parlor::arena
