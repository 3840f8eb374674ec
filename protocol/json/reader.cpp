#include "protocol/json/reader.hpp"

#include <cmath>

#include "protocol/codes.hpp"

namespace parlor::json {
namespace {

std::string from_to(Range range) {
  return "from " + std::to_string(range.min) + " to " + std::to_string(range.max);
}

// JSON Schema counts 5.0 as an integer. From 2^53 on, a real number may have been rounded.
std::optional<std::int64_t> whole_number(const Node& node) {
  if (const auto* whole = node.as<std::int64_t>()) return *whole;
  const auto* real = node.as<double>();
  if (real == nullptr || std::trunc(*real) != *real || std::abs(*real) >= 0x1p53)
    return std::nullopt;
  return static_cast<std::int64_t>(*real);
}

}  // namespace

void Reader::read_plain(const Node& node, bool& value, const Bounds& /*bounds*/) const {
  if (node.as<bool>() == nullptr) fail("must be true or false");
  value = *node.as<bool>();
}

void Reader::read_plain(const Node& node, int& value, const Bounds& bounds) {
  const auto number = whole_number(node);
  if (!number || *number < bounds.value.min || *number > bounds.value.max) {
    const bool bounded = bounds.value != Bounds{}.value;
    fail("must be a whole number " + (bounded ? from_to(bounds.value) : "that fits 32 bits"));
  }
  value = static_cast<int>(*number);
  if (bounds.is_seat) highest_seat_ = std::max(highest_seat_, value);
}

void Reader::read_plain(const Node& node, unsigned char& value, const Bounds& /*bounds*/) {
  int byte = 0;
  read_plain(node, byte, within({0, 255}));
  value = static_cast<unsigned char>(byte);
}

void Reader::read_plain(const Node& node, std::int64_t& value, const Bounds& /*bounds*/) const {
  const auto number = whole_number(node);
  if (!number || *number < 0) fail("must be a whole number, 0 or more");
  value = *number;
}

void Reader::read_plain(const Node& node, std::uint64_t& value, const Bounds& bounds) const {
  if (const auto* large = node.as<std::uint64_t>()) {
    value = *large;
    return;
  }
  std::int64_t small = 0;
  read_plain(node, small, bounds);
  value = static_cast<std::uint64_t>(small);
}

void Reader::read_plain(const Node& node, double& value, const Bounds& bounds) const {
  const auto* whole = node.as<std::int64_t>();
  const auto* real = node.as<double>();
  if (whole != nullptr) value = static_cast<double>(*whole);
  if (real != nullptr) value = *real;
  if ((whole == nullptr && real == nullptr) || value < bounds.value.min ||
      value > bounds.value.max) {
    fail("must be a number " + from_to(bounds.value));
  }
}

void Reader::read_plain(const Node& node, std::string& value, const Bounds& bounds) const {
  const auto* text = node.as<std::string_view>();
  if (text == nullptr) fail("must be a string");
  if (std::ssize(*text) > bounds.size.max) {
    fail("may be " + std::to_string(bounds.size.max) + " bytes long at most");
  }
  value = *text;
}

void Reader::read_plain(const Node& node, AnyGame& value, const Bounds& /*bounds*/) const {
  std::array<std::string_view, all_games.size()> names;
  std::ranges::transform(all_games, names.begin(), name_of);
  value = all_games[read_word(node, names)];
}

void Reader::read_plain(const Node& node, Seats& value, const Bounds& /*bounds*/) {
  check_list(node, {0, max_seats});
  value = {};
  for_each_child(node, [&](const Node& child) {
    Seat seat = 0;
    read_plain(child, seat, a_seat);
    value.add(seat);
  });
}

Reader::Place Reader::enter(const Node& node, bool positional) {
  if (positional && node.as<Array>() == nullptr) fail("must hold lists");
  if (!positional && node.as<Object>() == nullptr) fail("must be an object");
  return std::exchange(place_, {&node, positional ? node.first_child() : nullptr});
}

void Reader::leave(Place outer) {
  if (place_.next != nullptr && place_.next != place_.object->after()) {
    fail("is followed by too many entries");
  }
  place_ = outer;
}

const Node* Reader::next_field() {
  if (place_.next == nullptr) return place_.object->find(key_);
  if (place_.next == place_.object->after()) return nullptr;
  return std::exchange(place_.next, place_.next->after());
}

std::string_view Reader::read_type(const Node& node) {
  if (node.as<Object>() == nullptr) fail("must be an object");
  key_ = "type";
  const Node* type = node.find(key_);
  if (type == nullptr || type->as<std::string_view>() == nullptr) fail("must be a string");
  return *type->as<std::string_view>();
}

std::size_t Reader::read_word(const Node& node, std::span<const std::string_view> choices) const {
  if (const auto* word = node.as<std::string_view>()) {
    const auto found = std::ranges::find(choices, *word);
    if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  }
  std::string list;
  for (const auto choice : choices) list.append(list.empty() ? "" : ", ").append(choice);
  fail("must be one of: " + list);
}

std::size_t Reader::check_list(const Node& node, Range size) const {
  if (node.as<Array>() == nullptr) fail("must be a list");
  int count = 0;
  for (const Node* child = node.first_child(); child != node.after(); child = child->after()) {
    ++count;
  }
  if (!size.contains(count)) {
    fail("must have " + (size.min == size.max ? std::to_string(size.min) : from_to(size)) +
         " entries");
  }
  return static_cast<std::size_t>(count);
}

void Reader::seats_are(std::size_t count) {
  const int told = std::exchange(seat_count_, static_cast<int>(count));
  if (told != 0 && told != seat_count_) fail("must have one entry a seat");
}

void Reader::check_seats() {
  key_ = "seat";
  if (seat_count_ != 0 && highest_seat_ >= seat_count_) fail("must be a seat of this table");
}

void Reader::fail(const std::string& problem) const {
  const std::string subject = key_.empty() ? "A message" : '"' + std::string(key_) + '"';
  throw Refusal(code::bad_message, subject + " " + problem + ".");
}

}  // namespace parlor::json
