#include "client/tui/model/replay_source.hpp"

#include <fstream>
#include <map>

#include "protocol/replay_file.hpp"

namespace parlor::tui {
namespace {

class FileReplay final : public ReplaySource {
 public:
  explicit FileReplay(std::unique_ptr<std::istream> input) : file_(std::move(input)) {}

  const reply::Replay& summary() const override { return file_.header(); }
  std::optional<reply::Frame> frame(int index, Time /*now*/) override { return file_.frame(index); }

 private:
  ReplayFile file_;
};

class ServerReplay final : public ReplaySource {
 public:
  ServerReplay(VisitPtr visit, reply::Replay summary)
      : visit_(std::move(visit)), summary_(std::move(summary)) {}

  const reply::Replay& summary() const override { return summary_; }

  std::optional<reply::Frame> frame(int index, Time now) override {
    const Person& visitor = visit_->visitor();
    if (visitor.lost()) throw std::runtime_error(visitor.trouble->message);
    read_inbox();
    if (const auto found = frames_.find(index); found != frames_.end()) return found->second;

    const std::pair wanted{visitor.welcomes, index / max_page * max_page};
    if (asked_ != wanted && visitor.connected && now >= ask_after_) {
      frames_.clear();
      asked_ = wanted;
      ask_after_ = now + between_questions;
      visit_->send(request::Replay{{wanted.second, max_page}, summary_.id});
    }
    return std::nullopt;
  }

  WakeTime wake_time(Time now) const override {
    return now < ask_after_ ? WakeTime(ask_after_) : std::nullopt;
  }

 private:
  // Keeps us inside the server's limit on requests.
  static constexpr Millis between_questions{25};

  void read_inbox() {
    for (Received& received : visit_->take_all<reply::Replay, reply::Frame, reply::Error>()) {
      if (const auto* error = std::get_if<reply::Error>(&received.message))
        throw std::runtime_error(error->message);
      auto* frame = std::get_if<reply::Frame>(&received.message);
      const bool ours = frame != nullptr && frame->match == summary_.match &&
                        frame->scene.index() == summary_.game.index();
      if (ours && asked_ && frame->seq / max_page == asked_->second / max_page)
        frames_[frame->seq] = *frame;
    }
  }

  VisitPtr visit_;
  reply::Replay summary_;
  std::optional<std::pair<int, int>> asked_;  // On which connection, and from which frame.
  Time ask_after_;
  std::map<int, reply::Frame> frames_;  // One page.
};

}  // namespace

std::unique_ptr<ReplaySource> ReplaySource::from_file(const platform::Path& path) {
  if (!std::filesystem::is_regular_file(path))
    throw std::runtime_error("There is no file " + path.string() + ".");
  return std::make_unique<FileReplay>(std::make_unique<std::ifstream>(path, std::ios::binary));
}

std::unique_ptr<ReplaySource> ReplaySource::from_server(VisitPtr visit, reply::Replay summary) {
  return std::make_unique<ServerReplay>(std::move(visit), std::move(summary));
}

Export::Export(ReplaySource& source, platform::Path path)
    : source_(source),
      path_(std::move(path)),
      draft_(path_.string() + "." + std::to_string(::getpid()) + ".tmp"),
      file_(std::fopen(draft_.c_str(), "wb"), [](std::FILE* file) { return std::fclose(file); }) {
  if (!file_) platform::throw_errno("Cannot write " + path_.string());
  write(encode(ServerMessage(source.summary())));
}

Export::~Export() { ::unlink(draft_.c_str()); }

void Export::write(const std::string& bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) {
    platform::throw_errno("Cannot write " + path_.string());
  }
}

Export::Status Export::advance(Time now) {
  constexpr int slice = 500;
  for (int count = 0; written_ < source_.summary().frames; ++written_) {
    if (++count > slice) return Status::ready;
    const auto frame = source_.frame(written_, now);
    if (!frame) return Status::waiting;
    write(encode(ServerMessage(*frame)));
  }
  if (std::fflush(file_.get()) != 0 || ::fsync(::fileno(file_.get())) != 0)
    platform::throw_errno("Cannot write " + path_.string());
  platform::rename_file(draft_, path_);
  return Status::done;
}

}  // namespace parlor::tui
