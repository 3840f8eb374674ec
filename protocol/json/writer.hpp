// Writes described types straight into a string, with no tree between.
#pragma once

#include <charconv>
#include <cstring>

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

  // Inlined, so that copying a key is a store or two.
  template <std::size_t N>
  [[gnu::always_inline]] void operator()(const char (&key)[N], const auto& member,
                                         const Bounds& /*bounds*/ = {}) {
    if (!positional_) put('"', std::string_view(key, N - 1), '"', ':');
    write(member);
    put(',');
  }

  template <std::size_t N, class T>
  void optional(const char (&key)[N], const T& member, const Bounds& /*bounds*/ = {}) {
    if constexpr (is_a<T, std::optional> || std::same_as<T, bool>) {
      if (!member) return;
    }
    (*this)(key, member);
  }

  template <std::size_t N>
  void added(const char (&key)[N], const auto& member, const Bounds& /*bounds*/ = {}) {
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
      write_integer(value);
    } else if constexpr (std::floating_point<T>) {
      flush();
      append_number(out_, value);
    } else if constexpr (std::convertible_to<T, std::string_view>) {
      flush();
      append_string(out_, value);
    } else if constexpr (std::is_enum_v<T>) {
      put('"', word_for(value), '"');
    } else if constexpr (std::same_as<T, AnyGame>) {
      put('"', name_of(value), '"');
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

  void write_integer(std::integral auto value) {
    // Most are seats and small counts.
    if (std::cmp_greater_equal(value, 0) && value <= 9) return put(static_cast<char>('0' + value));
    constexpr std::size_t max_digits = 24;
    char* start = room_for(max_digits);
    end_ = std::to_chars(start, start + max_digits, value).ptr;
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
    if constexpr (Tagged<T>) put(R"("type":")", Fields<T>::type, '"', ',');
    flatten(*this, value);
    close(Positional<T> ? ']' : '}');
    positional_ = outer;
  }

  // Every element is followed by a comma, and the bracket takes the place of the last.
  void close(char bracket) {
    if (end_[-1] == ',') --end_;
    put(bracket);
  }

  // Letters and our own short words only: they need no escaping, and they fit the buffer.
  [[gnu::always_inline]] void put(const auto&... parts) {
    char* end = room_for((text_of(parts).size() + ...));
    ((end = copy(text_of(parts), end)), ...);
    end_ = end;
  }
  [[gnu::always_inline]] static char* copy(std::string_view text, char* end) {
    std::memcpy(end, text.data(), text.size());
    return end + text.size();
  }
  [[gnu::always_inline]] static std::string_view text_of(const char& letter) {
    return {&letter, 1};
  }
  [[gnu::always_inline]] static std::string_view text_of(std::string_view word) { return word; }

  [[gnu::always_inline]] char* room_for(std::size_t size) {
    if (end_ > buffer_.data() + buffer_.size() - size) flush();
    return end_;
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
