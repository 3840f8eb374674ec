// Writes described types straight into a string, with no tree between.
#pragma once

#include <charconv>
#include <cstring>

#include "protocol/json/document.hpp"
#include "protocol/json/fields.hpp"

namespace parlor::json {

class Writer {
 public:
  explicit Writer(std::string& out) : out_(out) {}

  template <std::size_t N>
  void operator()(const char (&key)[N], const auto& member, Bounds /*bounds*/ = {}) {
    if (!positional_) {
      std::array<char, N + 2> quoted{'"'};
      std::memcpy(&quoted[1], key, N - 1);
      quoted[N] = '"';
      quoted[N + 1] = ':';
      out_.append(quoted.data(), quoted.size());
    }
    write(member);
    out_ += ',';
  }

  template <std::size_t N, class T>
  void optional(const char (&key)[N], const T& member, Bounds /*bounds*/ = {}) {
    if constexpr (is_a<T, std::optional> || std::same_as<T, bool>) {
      if (!member) return;
    }
    (*this)(key, member);
  }

  void per_game(const auto& variant, auto describe) {
    (*this)("game", all_games[variant.index()]);
    std::visit([&](const auto& alternative) { describe(*this, alternative); }, variant);
  }

  void any_game(const auto& variant) {
    std::visit([&](const auto& alternative) { flatten(*this, alternative); }, variant);
  }

  void seats_are(std::size_t /*count*/) {}

  template <class T>
  void write(const T& value) {
    if constexpr (std::same_as<T, bool>) {
      out_ += value ? "true" : "false";
    } else if constexpr (std::integral<T>) {
      std::array<char, 24> digits{};
      const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
      out_.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
    } else if constexpr (std::floating_point<T>) {
      append_number(out_, value);
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      append_string(out_, value);
    } else if constexpr (std::is_enum_v<T>) {
      write(word_for(value));
    } else if constexpr (std::same_as<T, AnyGame>) {
      write(name_of(value));
    } else if constexpr (std::same_as<T, Seats>) {
      write_seats(value);
    } else if constexpr (is_a<T, std::optional>) {
      value ? write(*value) : void(out_ += "null");
    } else if constexpr (is_a<T, std::variant>) {
      std::visit([&](const auto& alternative) { write(alternative); }, value);
    } else if constexpr (is_a<T, std::vector> || is_array<T>) {
      write_list(value);
    } else {
      write_object(value);
    }
  }

 private:
  void write_seats(Seats seats) {
    out_ += '[';
    for (Seat seat = 0; seat < max_seats; ++seat) {
      if (!seats.contains(seat)) continue;
      write(seat);
      out_ += ',';
    }
    close(']');
  }

  void write_list(const auto& list) {
    out_ += '[';
    for (const auto& element : list) {
      write(element);
      out_ += ',';
    }
    close(']');
  }

  template <class T>
  void write_object(const T& value) {
    const bool outer = std::exchange(positional_, Positional<T>);
    out_ += Positional<T> ? '[' : '{';
    if constexpr (Tagged<T>) (*this)("type", Fields<T>::type);
    flatten(*this, value);
    close(Positional<T> ? ']' : '}');
    positional_ = outer;
  }

  // Every element is followed by a comma, and the bracket takes the place of the last.
  void close(char bracket) {
    if (out_.back() == ',') out_.pop_back();
    out_ += bracket;
  }

  std::string& out_;
  bool positional_ = false;
};

std::string to_text(const auto& value) {
  std::string text;
  Writer(text).write(value);
  return text;
}

}  // namespace parlor::json
