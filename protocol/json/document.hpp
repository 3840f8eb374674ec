// One parsed line of JSON, held flat so that parsing the next line allocates nothing.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace parlor::json {

struct Array {};
struct Object {};

// A value, followed in memory by everything inside it.
struct Node {
  std::string_view key;
  std::variant<std::nullptr_t, bool, std::int64_t, std::uint64_t, double, std::string_view, Array,
               Object>
      value;
  std::uint32_t descendants = 0;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&value);
  }
  const Node* first_child() const { return this + 1; }
  const Node* after() const { return this + 1 + descendants; }
  // An object's member, or null.
  const Node* find(std::string_view name) const;
};

class Document {
 public:
  // Throws a Refusal that never quotes the input. The nodes last until the next call.
  const Node& parse(std::string_view line);

 private:
  std::vector<Node> nodes_;
  std::string text_;  // Every key and string, unescaped.
};

// Appends `text` as a JSON string. Invalid UTF-8 becomes U+FFFD.
void append_string(std::string& out, std::string_view text);
void append_number(std::string& out, double number);

}  // namespace parlor::json
