#include "protocol/replay_file.hpp"

#include "protocol/text.hpp"

namespace parlor {
namespace {

Refusal bad_replay_line(int number, const std::string& reason) {
  return {code::bad_file, "Line " + std::to_string(number) + ": " + reason};
}

}  // namespace

ReplayFile::ReplayFile(std::unique_ptr<std::istream> input) : input_(std::move(input)) {
  find_lines();
}

void ReplayFile::find_lines() {
  std::string text(max_server_line + 1, '\0');
  Line line;
  for (line.number = 1; !input_->eof(); ++line.number) {
    input_->getline(text.data(), std::ssize(text));
    const std::streamsize taken = input_->gcount();
    if (taken == 0) break;
    if (input_->fail()) throw bad_replay_line(line.number, "it is too long for a replay.");
    line.size = static_cast<std::uint32_t>(input_->eof() ? taken : taken - 1);
    const std::string_view content(text.data(), line.size);
    if (content.find_first_not_of(" \t\r") != std::string_view::npos) {
      if (lines_.empty()) read_header(line.number, content);
      if (std::ssize(lines_) > header_.frames) {
        throw bad_replay_line(line.number, "the replay has more frames than its first line says.");
      }
      lines_.push_back(line);
    }
    line.offset += taken;
  }
  if (lines_.empty()) throw Refusal(code::bad_file, "The file is empty or cannot be read.");
  if (std::ssize(lines_) <= header_.frames) {
    throw Refusal(code::bad_file, "The replay is cut short: it has " +
                                      std::to_string(lines_.size() - 1) + " of its " +
                                      std::to_string(header_.frames) + " frames.");
  }
}

void ReplayFile::read_header(int number, std::string_view text) {
  require_utf8(text);
  const auto message = decode(number, text);
  const auto* header = message ? std::get_if<reply::Replay>(&*message) : nullptr;
  if (header == nullptr) throw bad_replay_line(number, "this is not a Parlor replay.");
  header_ = *header;
}

std::optional<ServerMessage> ReplayFile::decode(int number, std::string_view text) {
  try {
    const json::Node& node = document_.parse(text);
    // Before the other fields, which a newer version may have changed.
    const json::Node* version = node.find("version");
    if (version != nullptr && version->as<std::int64_t>() != nullptr &&
        *version->as<std::int64_t>() > reply::Replay::format_version) {
      throw Refusal(code::bad_file, "a newer Parlor wrote this replay. Upgrade to play it.");
    }
    return decode_server_message(node);
  } catch (const Refusal& refusal) {
    throw bad_replay_line(number, refusal.what());
  }
}

reply::Frame ReplayFile::frame(int index) {
  const Line& line = lines_.at(static_cast<std::size_t>(index) + 1);
  std::string text(line.size, ' ');
  input_->clear();
  input_->seekg(line.offset).read(text.data(), std::ssize(text));
  auto message = decode(line.number, text);
  auto* frame = message ? std::get_if<reply::Frame>(&*message) : nullptr;
  if (frame == nullptr || frame->scene.index() != header_.game.index()) {
    throw bad_replay_line(line.number, "this is not a frame of this game.");
  }
  return std::move(*frame);
}

}  // namespace parlor
