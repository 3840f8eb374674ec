// A type's JSON is described once, by a `fields(f, value)` function. Reading, writing and the
// JSON Schema each pass their own `f`, which offers:
//
//   f(key, member[, bounds])           a field that is always there; an empty optional is null
//   f.optional(key, member[, bounds])  a field that may be left out
//   f.added(key, member[, bounds])     one that is always written, but that older files lack
//   f.per_game(variant, describe)      the `game` field, then describe(f, that game's alternative)
//   f.any_game(variant)                the fields of one game's alternative, when the receiver
//                                      knows the game; the reader leaves them to it
//   f.seats_are(count)                 every seat in the message must be below this
#pragma once

#include <limits>

#include "games/catalog.hpp"

namespace parlor::json {

// What a field may hold. For a list, `value` applies to its elements.
struct Bounds {
  Range value{std::numeric_limits<int>::min(), std::numeric_limits<int>::max()};
  Range size{0, std::numeric_limits<int>::max()};  // Of a list, or of a string in bytes.
  bool is_seat = false;
};

constexpr Bounds within(Range value) { return {.value = value}; }
constexpr Bounds sized(Range size) { return {.size = size}; }
inline constexpr Bounds a_seat{.value = {0, max_seats - 1}, .is_seat = true};
inline constexpr Bounds a_count = within({0, 1'000'000'000});

// Our own messages carry their `fields` and `type`. Types from games/ specialise this instead.
template <class T>
struct Fields : T {};

// Specialise with an enum's words, in order.
template <class Enum>
inline constexpr auto words = nullptr;

template <class Enum>
constexpr std::string_view word_for(Enum value) {
  return words<Enum>[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> from_word(std::string_view word) {
  for (std::size_t index = 0; index < words<Enum>.size(); ++index) {
    if (words<Enum>[index] == word) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

// An enum's word or a game's name in a list that is open: a newer server may send one that we do
// not know.
template <class T>
struct Word : std::string {
  Word() = default;
  Word(const T& value) {
    if constexpr (std::is_enum_v<T>) {
      assign(word_for(value));
    } else {
      assign(name_of(value));
    }
  }

  std::optional<T> known() const {
    if constexpr (std::is_enum_v<T>) {
      return from_word<T>(*this);
    } else {
      return find_game(*this);
    }
  }
  bool operator==(const Word& other) const { return compare(other) == 0; }
};

// Objects with a `type` field.
template <class T>
concept Tagged = requires { Fields<T>::type; };

// Written as a list of its fields, without their keys.
template <class T>
concept Positional = Fields<T>::positional;

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <class... Arguments, template <class...> class Template>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
inline constexpr bool is_array = false;
template <class T, std::size_t N>
inline constexpr bool is_array<std::array<T, N>> = true;

// Makes a variant hold a fresh value of the alternative at `index`.
template <class... T>
void emplace_index(std::variant<T...>& variant, std::size_t index) {
  [&]<std::size_t... I>(std::index_sequence<I...>) {
    ((I == index ? void(variant.template emplace<I>()) : void()), ...);
  }(std::index_sequence_for<T...>());
}

// Describes a member whose fields lie among its owner's.
template <class T>
void flatten(auto& f, T& member) {
  Fields<std::remove_const_t<T>>::fields(f, member);
}

}  // namespace parlor::json
