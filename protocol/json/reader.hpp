// Reads described types strictly: a wrong type or a value out of bounds throws a Refusal that
// names the field. Unknown fields are ignored.
#pragma once

#include <algorithm>
#include <span>

#include "protocol/json/document.hpp"
#include "protocol/json/fields.hpp"

namespace parlor::json {

class Reader {
 public:
  // Returns false, having read nothing, if `value` is a variant with no alternative of that type.
  template <class T>
  static bool read_message(const Node& node, T& value) {
    Reader reader;
    const bool known = reader.read(node, value, {});
    reader.check_seats();
    return known;
  }

  void operator()(std::string_view key, auto& member, Bounds bounds = {}) {
    key_ = key;
    const Node* node = next_field();
    if (node == nullptr) fail("is missing");
    read(*node, member, bounds);
  }

  void optional(std::string_view key, auto& member, Bounds bounds = {}) {
    key_ = key;
    const Node* node = next_field();
    if (node != nullptr && node->as<std::nullptr_t>() == nullptr) read(*node, member, bounds);
  }

  void added(std::string_view key, auto& member, Bounds bounds = {}) {
    optional(key, member, bounds);
  }

  void per_game(auto& variant, auto describe) {
    AnyGame game;
    (*this)("game", game);
    emplace_index(variant, game.index());
    std::visit([&](auto& alternative) { describe(*this, alternative); }, variant);
  }

  void any_game(auto& /*variant*/) {}

  void seats_are(std::size_t count);

 private:
  template <class T>
  bool read(const Node& node, T& value, const Bounds& bounds) {
    if constexpr (requires { read_plain(node, value, bounds); }) {
      read_plain(node, value, bounds);
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(read_word(node, words<T>));
    } else if constexpr (is_a<T, std::optional>) {
      value.reset();
      if (node.as<std::nullptr_t>() == nullptr) read(node, value.emplace(), bounds);
    } else if constexpr (is_a<T, std::variant>) {
      return read_tagged(node, value);
    } else if constexpr (is_array<T>) {
      constexpr int size = std::tuple_size_v<T>;
      check_list(node, {size, size});
      auto element = value.begin();
      for_each_child(node, [&](const Node& child) { read(child, *element++, {bounds.value}); });
    } else if constexpr (is_a<T, std::vector>) {
      value.clear();
      value.reserve(check_list(node, bounds.size));
      for_each_child(node, [&](const Node& child) {
        if (!read(child, value.emplace_back(), {bounds.value})) value.pop_back();
      });
    } else {
      read_object(node, value);
    }
    return true;
  }

  void read_plain(const Node& node, bool& value, const Bounds& bounds) const;
  void read_plain(const Node& node, int& value, const Bounds& bounds);
  void read_plain(const Node& node, unsigned char& value, const Bounds& bounds);
  void read_plain(const Node& node, std::int64_t& value, const Bounds& bounds) const;
  void read_plain(const Node& node, std::uint64_t& value, const Bounds& bounds) const;
  void read_plain(const Node& node, double& value, const Bounds& bounds) const;
  void read_plain(const Node& node, std::string& value, const Bounds& bounds) const;
  void read_plain(const Node& node, AnyGame& value, const Bounds& bounds) const;
  void read_plain(const Node& node, Seats& value, const Bounds& bounds);

  template <class... T>
  bool read_tagged(const Node& node, std::variant<T...>& variant) {
    static constexpr std::array types{Fields<T>::type...};
    const auto found = std::ranges::find(types, read_type(node));
    if (found == types.end()) return false;
    emplace_index(variant, static_cast<std::size_t>(found - types.begin()));
    std::visit([&](auto& alternative) { read_object(node, alternative); }, variant);
    return true;
  }

  template <class T>
  void read_object(const Node& node, T& value) {
    const Place outer = enter(node, Positional<T>);
    flatten(*this, value);
    leave(outer);
  }

  void for_each_child(const Node& node, auto visit) {
    const std::string_view key = key_;
    for (const Node* child = node.first_child(); child != node.after(); child = child->after()) {
      key_ = key;
      visit(*child);
    }
  }

  // The object being read, and for a positional one its next element.
  struct Place {
    const Node* object = nullptr;
    const Node* next = nullptr;
  };
  Place enter(const Node& node, bool positional);
  void leave(Place outer);
  const Node* next_field();
  std::string_view read_type(const Node& node);
  std::size_t read_word(const Node& node, std::span<const std::string_view> choices) const;
  std::size_t check_list(const Node& node, Range size) const;
  void check_seats();
  [[noreturn]] void fail(const std::string& problem) const;

  Place place_;
  std::string_view key_;
  int seat_count_ = 0;  // 0 until the message tells.
  int highest_seat_ = -1;
};

template <class T>
T from_text(std::string_view text) {
  Document document;
  T value{};
  Reader::read_message(document.parse(text), value);
  return value;
}

}  // namespace parlor::json
