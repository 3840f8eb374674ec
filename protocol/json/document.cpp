// The only file that includes nlohmann/json, which is slow to compile.
#include "protocol/json/document.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <nlohmann/json.hpp>

#include "protocol/codes.hpp"
#include "protocol/limits.hpp"

namespace parlor::json {
namespace {

// Receives nlohmann's SAX events. It stops at the depth limit, before the depth can do harm.
class Builder {
 public:
  Builder(std::vector<Node>& nodes, std::string& text) : nodes_(nodes), text_(text) {}

  bool null() { return add(nullptr); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) {
    const bool fits_signed = value <= std::numeric_limits<std::int64_t>::max();
    return fits_signed ? add(static_cast<std::int64_t>(value)) : add(value);
  }
  bool number_float(double value, const std::string& /*source*/) { return add(value); }
  bool string(const std::string& value) { return add(keep(value)); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  bool key(const std::string& name) {
    key_ = keep(name);
    return true;
  }
  bool start_object(std::size_t /*size*/) { return open(Object{}); }
  bool start_array(std::size_t /*size*/) { return open(Array{}); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }

  static bool parse_error(std::size_t position, const std::string& /*token*/,
                          const nlohmann::json::exception& /*error*/) {
    throw not_json(position);
  }

  static Refusal not_json(std::size_t position) {
    return {code::bad_message, "That is not valid JSON in UTF-8 (at byte " +
                                   std::to_string(position) + "). Write one object a line."};
  }

 private:
  std::string_view keep(const std::string& value) {
    text_ += value;
    return std::string_view(text_).substr(text_.size() - value.size());
  }

  bool add(auto value) {
    nodes_.push_back({std::exchange(key_, {}), value, 0});
    return true;
  }

  bool open(auto container) {
    if (depth_ == open_.size()) {
      throw Refusal(code::bad_message,
                    "JSON may be nested " + std::to_string(max_json_depth) + " deep at most.");
    }
    open_[depth_++] = static_cast<std::uint32_t>(nodes_.size());
    return add(container);
  }

  bool close() {
    const std::uint32_t index = open_[--depth_];
    nodes_[index].descendants = static_cast<std::uint32_t>(nodes_.size()) - index - 1;
    return true;
  }

  std::vector<Node>& nodes_;
  std::string& text_;
  std::string_view key_;
  std::array<std::uint32_t, max_json_depth> open_{};
  std::size_t depth_ = 0;
};

}  // namespace

const Node* Node::find(std::string_view name) const {
  for (const Node* child = first_child(); child != after(); child = child->after()) {
    if (child->key == name) return child;
  }
  return nullptr;
}

const Node& Document::parse(std::string_view line) {
  // nlohmann takes a NUL for the end of input and would ignore what follows it.
  if (const auto nul = line.find('\0'); nul != std::string_view::npos) {
    throw Builder::not_json(nul + 1);
  }
  nodes_.clear();
  text_.clear();
  text_.reserve(line.size());  // Unescaping only shrinks text, so views into it stay valid.
  Builder builder(nodes_, text_);
  nlohmann::json::sax_parse(line.data(), line.data() + line.size(), &builder);
  return nodes_.front();
}

void append_string(std::string& out, std::string_view text) {
  const auto plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, plain)) {
    out += '"';
    out += text;
    out += '"';
    return;
  }
  out += nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void append_number(std::string& out, double number) { out += nlohmann::json(number).dump(); }

}  // namespace parlor::json
