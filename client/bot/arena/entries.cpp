#include "client/bot/arena/entries.hpp"

#include <algorithm>
#include <format>
#include <fstream>

#include "client/bot/arena/digest.hpp"
#include "platform/command_line.hpp"
#include "protocol/text.hpp"

namespace parlor::arena {
namespace {

namespace fs = std::filesystem;
using platform::Path;

bool is_same_file(const Path& one, const Path& other) {
  std::error_code error;
  return fs::equivalent(one, other, error);
}

bool is_hidden(const Path& path) {
  const std::string name = path.filename();
  return name.starts_with('.') || name == "__pycache__" || name == "__MACOSX";
}

std::vector<Path> visible_in(const Path& folder) {
  std::vector<Path> paths;
  for (const auto& item : fs::directory_iterator(folder)) {
    if (!is_hidden(item.path())) paths.push_back(item.path());
  }
  std::ranges::sort(paths);
  return paths;
}

// Files lose their mode on the way to a teacher, so a script does not need it.
std::optional<std::string> command_for(const Path& file) {
  std::error_code error;
  if (!fs::is_regular_file(file, error)) return std::nullopt;
  std::string word = as_shell_word("./" + file.filename().string());
  const std::string extension = file.extension();
  if (extension == ".py") return "python3 " + word;
  if (extension == ".js" || extension == ".mjs") return "node " + word;
  if (extension == ".rb") return "ruby " + word;
  if (extension == ".sh") return "sh " + word;
  if (!extension.empty()) return std::nullopt;
  std::string start(200, '\0');
  std::ifstream(file).read(start.data(), std::ssize(start));
  const bool runs = ::access(file.c_str(), X_OK) == 0;
  if (start.starts_with("#!")) {
    const auto end = start.find_first_of(std::string_view("\r\n\0", 3));
    return runs ? word : std::format("{} {}", start.substr(2, end - 2), word);
  }
  if (runs && start.contains('\0')) return word;
  return file.filename() == "run" ? std::optional("sh " + word) : std::nullopt;
}

std::string main_command(const Path& folder) {
  if (const auto command = command_for(folder / "run")) return *command;
  std::vector<Path> files = visible_in(folder);
  std::erase_if(files, [](const Path& file) { return !command_for(file); });
  if (files.empty()) {
    throw Refusal(code::bad_options,
                  "Its folder has no program or .py, .js, .rb or .sh file. Add a file called run "
                  "with the command that starts it and then \"$@\", such as:\n"
                  "  exec java Bot \"$@\"");
  }
  std::vector<Path> obvious = files;
  std::erase_if(obvious, [](const Path& file) {
    const std::string stem = ascii_lower(file.stem().string());
    return stem != "main" && stem != "bot" && stem != "run";
  });
  if (!obvious.empty()) files = obvious;
  if (files.size() == 1) return command_for(files[0]).value_or("");
  throw Refusal(code::bad_options,
                std::format("It could start from {} or {}. Add a file called run with the command "
                            "that starts it and then \"$@\", such as:\n  exec {} \"$@\"",
                            files[0].filename().string(), files[1].filename().string(),
                            command_for(files[0]).value_or("")));
}

// Near enough to a shell's reading to find the files that a command names.
std::vector<std::string> words_of(const std::string& command) {
  std::vector<std::string> words(1);
  char quote = 0;
  bool escaped = false;
  for (const char letter : command) {
    const bool literal = std::exchange(escaped, !escaped && letter == '\\' && quote == 0);
    if (escaped) continue;
    if (!literal && (quote == 0 ? letter == '\'' || letter == '"' : letter == quote)) {
      quote = quote == 0 ? letter : '\0';
    } else if (!literal && quote == 0 && std::string_view(" \t\n;&|()=").contains(letter)) {
      words.emplace_back();
    } else {
      words.back() += letter;
    }
  }
  return words;
}

class FileDigest {
 public:
  explicit FileDigest(Path out) : out_(std::move(out)) {}

  void add(const Path& path, int depth = 0) {
    std::error_code error;
    if (--files_left_ < 0 || is_same_file(path, out_) || path.extension() == ".log") return;
    if (fs::is_regular_file(path, error)) {
      mix(path.filename().string());
      add_contents(path);
    } else if (fs::is_directory(path, error) && depth < 8 && ::access(path.c_str(), R_OK) == 0) {
      for (const Path& inner : visible_in(path)) add(inner, depth + 1);
    }
  }

  void mix(std::string_view text) {
    value_ = digest_of(std::format("{} {}", value_, digest_of(text)));
  }
  std::string text() const { return std::format("{:016x}", value_); }

 private:
  void add_contents(const Path& path) {
    std::ifstream file(path, std::ios::binary);
    std::string block(std::size_t{1} << 16U, '\0');
    while (file.read(block.data(), std::ssize(block)).gcount() > 0) {
      mix(std::string_view(block).substr(0, file.gcount()));
    }
  }

  Path out_;
  std::uint64_t value_ = 0;
  int files_left_ = 20'000;
};

}  // namespace

std::string as_shell_word(const std::string& text) {
  const auto is_plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter >= 0x80 ||
           std::string_view("./_-").contains(static_cast<char>(letter));
  };
  if (std::ranges::all_of(text, is_plain)) return text;
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

std::vector<Entry> entries_in(const Path& folder, const Path& out) {
  std::error_code error;
  if (!fs::is_directory(folder, error)) {
    throw Refusal(code::bad_options, "--entrants: there is no folder " + folder.string());
  }
  std::vector<Entry> entries;
  for (const Path& path : visible_in(folder)) {
    if (!fs::is_directory(path, error) || is_same_file(path, out)) continue;
    Entry entry{{printable(path.filename().string()), Program{}}};
    try {
      entry.entrant.kind = Program{main_command(path), fs::absolute(path)};
    } catch (const Refusal& refusal) {
      entry.problem = printable(refusal.what());
    } catch (const fs::filesystem_error& fault) {
      entry.problem = std::format("Its folder cannot be read: {}.", fault.code().message());
    }
    entries.push_back(std::move(entry));
  }
  if (entries.empty()) {
    throw Refusal(code::bad_options,
                  std::format("--entrants: {} has no sub-folders, and each entry needs its own",
                              folder.string()));
  }
  return entries;
}

std::string entry_version(const Entrant& entrant, const Path& out) {
  const Program* program = entrant.program();
  if (program == nullptr) return platform::version();
  FileDigest digest(out);
  digest.mix(program->command);
  if (!program->folder.empty()) {
    digest.add(program->folder);
    return digest.text();
  }
  // `cd ada && ./bot` names a folder, but `--cache /tmp` names nothing of the program's.
  std::string before;
  for (const std::string& word : words_of(program->command)) {
    if (word.empty()) continue;
    const Path path = word.starts_with("~/") ? platform::expand_home(word) : Path(word);
    if (std::error_code error; before == "cd" || fs::is_regular_file(path, error)) digest.add(path);
    before = word;
  }
  return digest.text();
}

}  // namespace parlor::arena
