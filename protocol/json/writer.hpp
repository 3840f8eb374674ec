// Writes described types straight into a string, with no tree between.
#pragma once

#include <algorithm>
#include <charconv>

#include "protocol/json/document.hpp"
#include "protocol/json/fields.hpp"

namespace parlor::json {

class Writer {
 public:
  static void append(std::string& out, const auto& value) {
    Writer writer(out);
    writer.write(value);
    writer.flush();
  }

  template <std::size_t N>
  void operator()(const char (&key)[N], const auto& member, Bounds /*bounds*/ = {}) {
    if (!positional_) {
      put_quoted({key, N - 1});
      put(':');
    }
    write(member);
    put(',');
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

 private:
  explicit Writer(std::string& out) : out_(out) {}

  template <class T>
  void write(const T& value) {
    if constexpr (std::same_as<T, bool>) {
      put(value ? "true" : "false");
    } else if constexpr (std::integral<T>) {
      constexpr std::size_t max_digits = 24;
      make_room(max_digits);
      end_ = std::to_chars(end_, end_ + max_digits, value).ptr;
    } else if constexpr (std::floating_point<T>) {
      flush();
      append_number(out_, value);
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      flush();
      append_string(out_, value);
    } else if constexpr (std::is_enum_v<T>) {
      put_quoted(word_for(value));
    } else if constexpr (std::same_as<T, AnyGame>) {
      put_quoted(name_of(value));
    } else if constexpr (std::same_as<T, Seats>) {
      write_seats(value);
    } else if constexpr (is_a<T, std::optional>) {
      value ? write(*value) : put("null");
    } else if constexpr (is_a<T, std::variant>) {
      std::visit([&](const auto& alternative) { write(alternative); }, value);
    } else if constexpr (is_a<T, std::vector> || is_array<T>) {
      write_list(value);
    } else {
      write_object(value);
    }
  }

  void write_seats(Seats seats) {
    put('[');
    for (Seat seat = 0; seat < max_seats; ++seat) {
      if (!seats.contains(seat)) continue;
      write(seat);
      put(',');
    }
    close(']');
  }

  void write_list(const auto& list) {
    put('[');
    for (const auto& element : list) {
      write(element);
      put(',');
    }
    close(']');
  }

  template <class T>
  void write_object(const T& value) {
    const bool outer = std::exchange(positional_, Positional<T>);
    put(Positional<T> ? '[' : '{');
    if constexpr (Tagged<T>) {
      put(R"("type":)");
      put_quoted(Fields<T>::type);
      put(',');
    }
    flatten(*this, value);
    close(Positional<T> ? ']' : '}');
    positional_ = outer;
  }

  // Every element is followed by a comma, and the bracket takes the place of the last.
  void close(char bracket) {
    if (end_[-1] == ',') --end_;
    put(bracket);
  }

  // Our own short words only: they need no escaping, and they fit the buffer.
  // Inlined, so that copying a key is a store or two.
  [[gnu::always_inline]] void put_quoted(std::string_view word) {
    make_room(word.size() + 2);
    *end_ = '"';
    end_ = std::copy(word.begin(), word.end(), end_ + 1);
    *end_++ = '"';
  }
  [[gnu::always_inline]] void put(std::string_view text) {
    make_room(text.size());
    end_ = std::copy(text.begin(), text.end(), end_);
  }
  [[gnu::always_inline]] void put(char letter) {
    make_room(1);
    *end_++ = letter;
  }
  [[gnu::always_inline]] void make_room(std::size_t size) {
    if (static_cast<std::size_t>(buffer_.data() + buffer_.size() - end_) < size) flush();
  }
  [[gnu::noinline]] void flush() {
    out_.append(buffer_.data(), static_cast<std::size_t>(end_ - buffer_.data()));
    end_ = buffer_.data();
  }

  std::string& out_;
  bool positional_ = false;
  // Appending to a string a few bytes at a time costs a call each, so they gather here.
  std::array<char, 1024> buffer_;
  char* end_ = buffer_.data();
};

std::string to_text(const auto& value) {
  std::string text;
  Writer::append(text, value);
  return text;
}

}  // namespace parlor::json
