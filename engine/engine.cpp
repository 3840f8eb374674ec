#include "engine/engine.hpp"

#include "engine/places.hpp"
#include "engine/varint.hpp"
#include "protocol/json/reader.hpp"

namespace parlor {
namespace {

// A step is a byte for its kind and seat, then a varint for each field of a move. An early end
// has a bit for each seat that stopped the game in place of the seat.
constexpr unsigned kind_count = 8;

template <Game G>
Command<typename G::Move> command_of(const Step& step) {
  if (step.kind != Step::Kind::move) return {static_cast<Verb>(step.kind)};
  return {Verb::move, std::get<typename G::Move>(step.move)};
}

std::string early_end_reason(Step::Kind kind) {
  if (kind == Step::Kind::ended) return "ended";
  return kind == Step::Kind::expired ? "expired" : "too_long";
}

void take_move_fields(std::string_view& bytes, auto& move) {
  const auto take = [&]<class T>(std::string_view, T& field, json::Bounds bounds = {}) {
    if constexpr (std::is_enum_v<T>) bounds.value.max = std::ssize(json::words<T>) - 1;
    const auto value = take_varint(bytes);
    if (std::cmp_greater(value, bounds.value.max)) throw std::runtime_error("a move is damaged");
    field = static_cast<T>(value);
  };
  json::flatten(take, move);
}

}  // namespace

void Step::append_to(std::string& bytes) const {
  append_varint(bytes, static_cast<unsigned>(kind) +
                           kind_count * (is_early_end() ? stopped_by.bits() : seat));
  if (kind != Kind::move) return;
  const auto append = [&](std::string_view, auto field, json::Bounds = {}) {
    append_varint(bytes, static_cast<std::uint64_t>(field));
  };
  std::visit([&](const auto& fields) { json::flatten(append, fields); }, move);
}

Engine::Engine(const Opening& opening) : Engine(opening.view, Random(opening.key)) {
  if (opening.rules_version > version_of(all_games[opening.view.index()])) {
    throw std::runtime_error("it was played under the rules of a newer Parlor");
  }
}

Engine::Engine(const AnyView& start, const Random& dice) : dice_(dice) {
  std::visit([&]<Game G>(G) { game_ = Running<G>{{std::get<ViewOf<G>>(start)}}; },
             all_games[start.index()]);
}

int Engine::turn() const {
  return std::visit([](const auto& game) { return game.state.view.turn; }, game_);
}

Seats Engine::waiting() const {
  return std::visit([]<Game G>(const Running<G>& game) { return G::waiting(game.state); }, game_);
}

Seats Engine::out() const {
  return std::visit(
      []<Game G>(const Running<G>& game) {
        if constexpr (requires { G::out(game.state.view); }) return G::out(game.state.view);
        return Seats();
      },
      game_);
}

AnyView Engine::view() const {
  return std::visit([](const auto& game) { return AnyView(game.state.view); }, game_);
}

std::optional<Step> Engine::forced_pass() const {
  return std::visit(
      []<Game G>(const Running<G>& game) -> std::optional<Step> {
        if constexpr (requires { G::must_pass(game.state); }) {
          if (!game.state.result && G::must_pass(game.state)) {
            return Step{Step::Kind::move, G::waiting(game.state).first(), typename G::Move{}};
          }
        }
        return std::nullopt;
      },
      game_);
}

Millis Engine::animation() const {
  return std::visit(
      []<Game G>(const Running<G>& game) { return parlor::animation<G>(game.events); }, game_);
}

PerGame<MoveOf> Engine::read_move(const json::Node& message) const {
  PerGame<MoveOf> move;
  json::emplace_index(move, game_.index());
  std::visit([&](auto& fields) { json::Reader::read_message(message, fields); }, move);
  return move;
}

void Engine::check(const Step& step) const {
  if (result()) throw Refusal(code::not_playing, "The game is over.");
  if (!step.is_command()) return;
  std::visit(
      [&]<Game G>(const Running<G>& game) {
        if (auto why = refusal<G>(game.state, step.seat, command_of<G>(step))) throw Refusal(*why);
      },
      game_);
}

template <Game G>
void Engine::conclude(const typename G::State& state, const Step& last) {
  std::vector<Finish> seats(G::seats(state.view));
  for (Seat seat = 0; seat < std::ssize(seats); ++seat) {
    seats[seat] = {G::merit(state.view, seat), quit_order_[seat]};
  }
  result_ = place(*state.result, seats,
                  last.is_early_end() ? std::optional(last.stopped_by) : std::nullopt);
}

bool Engine::apply(const Step& step) {
  if (step.kind == Step::Kind::quit && !out().contains(step.seat)) {
    quit_order_[step.seat] = std::ranges::max(quit_order_) + 1;
  }
  const bool shows = std::visit(
      [&]<Game G>(Running<G>& game) {
        game.events.clear();
        if (step.is_command()) {
          G::play(game.state, step.seat, command_of<G>(step), dice_, game.events);
        } else if (step.kind == Step::Kind::timeout) {
          G::time_out(game.state, game.events);
        } else {
          game.state.result = Result{{}, early_end_reason(step.kind)};
        }
        if (game.state.result) conclude<G>(game.state, step);
        return !game.events.empty() || game.state.result;
      },
      game_);
  if (shows) ++seq_;
  return shows;
}

bool Engine::apply_stored(std::string_view& steps) {
  const auto head = take_varint(steps);
  const auto who = head / kind_count;
  Step step{static_cast<Step::Kind>(head % kind_count)};
  const int seats =
      std::visit([]<Game G>(const Running<G>& game) { return G::seats(game.state.view); }, game_);
  if (std::cmp_greater_equal(who, step.is_early_end() ? 1 << seats : seats)) {
    throw std::runtime_error("a step is damaged");
  }
  if (step.is_early_end()) {
    step.stopped_by = Seats::from_bits(static_cast<unsigned>(who));
  } else {
    step.seat = static_cast<Seat>(who);
  }
  if (step.kind == Step::Kind::move) {
    json::emplace_index(step.move, game_.index());
    std::visit([&](auto& move) { take_move_fields(steps, move); }, step.move);
  }
  check(step);
  return apply(step);
}

void Engine::describe(reply::State& state, bool with_events) const {
  state.seq = seq_;
  state.waiting = waiting();
  state.result = result();
  std::visit(
      [&]<Game G>(const Running<G>& game) {
        if (state.scene.index() != game_.index()) state.scene = Scene<G>{};
        auto& scene = std::get<Scene<G>>(state.scene);
        scene.view = game.state.view;
        scene.events.assign(game.events.begin(),
                            with_events ? game.events.end() : game.events.begin());
      },
      game_);
}

}  // namespace parlor
